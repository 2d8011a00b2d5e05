import asyncio

from service.log.shared_runs import SharedRuns


async def test_callers_share_the_next_run_and_one_who_gives_up_ends_none():
    begun, may_end = asyncio.Queue(), asyncio.Event()
    numbers = iter([1, 2, 3])

    async def work():
        begun.put_nowait(number := next(numbers))
        await may_end.wait()
        return number

    runs = SharedRuns(work)
    quitter, first = asyncio.create_task(runs.join()), asyncio.create_task(runs.join())
    await begun.get()
    later = asyncio.gather(runs.join(), runs.join())
    quitter.cancel()
    may_end.set()

    assert (await first, await later) == (1, [2, 2])
