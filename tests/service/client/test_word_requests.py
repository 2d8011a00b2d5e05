"""The terminal's client asks for words, and signs for its opponent's."""

import asyncio
import io

import pytest
from rich.console import Console

from dictionaries.amendments import Change
from dictionaries.shipped import shipped
from games.allowed_words import AlreadyAWord
from games.exact_forms import AllowForm
from service.client.connection import Connection, Unanswered
from service.client.word_list import pinned_words
from service.lexicon import store_amendment
from service.terminal.game_loop import GameLoop
from service.terminal.typed import AboutWord, Lay, read_line
from tests.support.word_requests import answer, ask, made_up_play


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("ASK cxu", AboutWord("ask", "ĈU")),
        ("allow u", AboutWord("allow", "U")),
        ("ask 8H", Lay("8H", "ask")),
    ],
)
def test_a_typed_request(line, read):
    assert read_line(line, ("C", "Ĉ", "U")) == read


async def test_an_allowance_whose_answer_is_lost_is_made_once(ana, bo, between, impatient):
    table, other = await ana.facing(bo)
    await ask(bo, other, "qqq")
    with pytest.raises(AlreadyAWord):
        table.allow(AllowForm("CAT"))
    between.loses = lambda path, body: path.endswith("/allow")
    with pytest.raises(Unanswered):
        await asyncio.to_thread(table.allow, AllowForm("QQQ"))
    between.loses = lambda path, body: False
    again = await ana.sit(table.id)
    assert (again.checked.game.allowed_words, len(ana.heard("consent to QQQ did get through"))) == (
        ("QQQ",),
        1,
    )
    assert [use.key for use in again.checked.signers[ana.player]] == [ana.keyring.key().public]


@pytest.mark.slow
async def test_an_amended_list_larger_than_any_record_is_fetched(server):
    change = Change(word="zzz", added=True, forms=("zzz",))
    _, amended = await store_amendment(server.site.pool, shipped("eo"), [change], server.site.clock())
    words = await asyncio.to_thread(pinned_words, Connection(server.url, print), amended.hash)
    assert [word in words for word in ("zzz", "abako", "ŭato", "zzb")] == [True, True, True, False]


async def test_a_player_answers_asks_and_plays_the_word_once_it_is_allowed(server, ana, bo, monkeypatch):
    table, other = await ana.facing(bo)
    word, _ = made_up_play((await server.site.games.current(table.id)).state)
    for each in "qqq", "qqz":
        await ask(bo, other, each)
    loop, screen = asyncio.get_running_loop(), io.StringIO()

    def typing():
        yield from ("allow qqy", "allow qqq", "decline qqz", f"8H {word}", f"ask {word}", "y")
        asyncio.run_coroutine_threadsafe(answer(bo, other, word), loop).result().ok()
        yield from (f"word {word}", f"8H {word}")

    def moved_on():
        raise EOFError

    lines = typing()
    monkeypatch.setattr("builtins.input", lambda prompt: screen.write(prompt) and next(lines))
    monkeypatch.setattr(table, "has_moved_on", moved_on)
    with pytest.raises(EOFError):
        await asyncio.to_thread(GameLoop(Console(file=screen, width=200), table).play)
    said = screen.getvalue()
    for line in [
        "Bo asks for the word QQZ. Type allow QQZ, or decline QQZ.",
        "Ana allows the word QQQ.",
        "No request for QQY waits for your answer.",
        "You have said no to QQZ.",
        f"To ask for it, type ask {word}.",
        f"Your opponent will see {word}, and so some of your letters.",
        f"You have asked for {word}. It waits for your opponent",
        f"{word} is a word.",
        f"Bo allows the word {word}.",
    ]:
        assert said.count(line) == 1, said
    assert len((await other.view())["board"]) == len(word)
