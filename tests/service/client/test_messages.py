"""The terminal's client shows messages and sends them."""

import asyncio
import io

import pytest
from rich.console import Console

from service.terminal.game_loop import GameLoop
from service.terminal.talk import TalkNews
from tests.support.talk import texts, write
from tests.support.terminal import failing


async def test_a_player_reads_what_is_unread_and_answers_once_though_an_answer_is_lost(
    server, ana, bo, between, monkeypatch
):
    table, other = await ana.facing(bo)
    await write(bo, other, "Good [bold]luck\nYour move.\u202e")
    lines, answers_lost, screen = iter(["say You too", "say You too", "say", "quit"]), [True], io.StringIO()
    between.loses = lambda path, body: path.endswith("/messages") and answers_lost and answers_lost.pop()
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    console = Console(file=screen, markup=False, highlight=False, force_terminal=True, color_system=None)
    with pytest.raises(EOFError):
        await asyncio.to_thread(GameLoop(console, table).play)

    assert [line for line in screen.getvalue().splitlines() if " writes: " in line] == [
        f"{bo.name} writes: Good [bold]luck Your move.\\u202e",
        "Ana writes: You too",
    ]
    assert (await texts(bo, other))[1:] == ["You too"]
    news = TalkNews(table, is_watched=False)
    assert await asyncio.to_thread(news.fresh_lines) == []
    await write(bo, other, "Thanks")
    assert await asyncio.to_thread(news.fresh_lines) == [f"{bo.name} writes: Thanks"]
    await write(bo, other, "Lost on a server that has no messages")
    between.reads = failing(404, "/messages")
    assert await asyncio.to_thread(news.fresh_lines) == []
