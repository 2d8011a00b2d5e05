"""`python -m benchmarks.first_visit URL`: how soon a game's board shows on a poor connection."""

import asyncio
import shutil
import statistics

import click
from playwright.async_api import Browser, async_playwright

POOR = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}

# A frame's callback comes before its paint, and a task that it queues comes after.
_NOTE_THE_BOARD = """window.shown = new Promise(resolve => {
    const look = () => document.querySelector("[role=gridcell]")
        ? setTimeout(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""
_COST = """async () => {
    const at = await shown;
    const all = ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type));
    const before = all.filter(({ responseEnd }) => responseEnd <= at);
    return [at / 1000, before.length, before.reduce((sum, each) => sum + each.transferSize, 0) / 1000];
}"""


async def first_visit(browser: Browser, url: str) -> list[float]:
    """Seconds, requests and kilobytes, in a new profile with a phone's screen."""
    async with await browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = await context.new_page()
        await page.add_init_script(_NOTE_THE_BOARD)
        devtools = await context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", POOR)
        await page.goto(url, wait_until="commit")
        cost: list[float] = await page.evaluate(_COST)
        return cost


async def measure(url: str, visits: int) -> list[list[float]]:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        return [await first_visit(browser, url) for _ in range(visits)]


@click.command()
@click.argument("url")
@click.option("--visits", type=click.IntRange(1), default=9, show_default=True)
def main(url: str, visits: int) -> None:
    """Visit the game at URL at 150 ms and 1.6 Mbit/s, each time with nothing cached."""
    seconds, requests, kilobytes = zip(*asyncio.run(measure(url, visits)), strict=True)
    click.echo(
        f"{statistics.median(seconds):.2f} s (from {min(seconds):.2f} to {max(seconds):.2f}), "
        f"{statistics.median(requests):.0f} requests, {statistics.median(kilobytes):.0f} kB"
    )


if __name__ == "__main__":
    main()
