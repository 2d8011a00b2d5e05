"""Evidence about a word: what the list that the game pinned says of each that was formed."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from dictionaries.notes import Notes
from dictionaries.shipped import shipped, shipped_names
from events.entry import Recorded
from events.game import Seat, TilesPlaced, WordListPin
from games.ruleset import Words
from games.rulesets import rules_of
from games.state import Game, with_tiles
from projections.evidence.steps import Step, disputed


class CheckedWord(Struct, frozen=True):
    seq: int
    seat: Seat
    word: str
    valid: bool
    gloss: str | None
    reason: Annotated[str | None, Meta(description="Why it is left out, where that is known")]
    allowed: Annotated[bool, Meta(description="The list lacks it, but it had been allowed by then")] = False


class WordEvidence(Struct, frozen=True, tag_field="kind", tag="word"):
    dictionary: WordListPin
    words: list[CheckedWord]


def word_evidence(game: Game, history: Sequence[Recorded], about: int, words: Words) -> WordEvidence:
    pin = game.terms.dictionary
    notes = shipped(pin.name).notes if pin.name in shipped_names() else Notes()
    checked = []
    for step in disputed(history, TilesPlaced, about):
        for formed in _formed(step):
            word = formed.lower()
            allowed = formed in step.before.allowed_words
            valid = allowed or word in words
            gloss, reason = (notes.gloss(word), None) if valid else (None, notes.barred(word))
            checked.append(CheckedWord(step.seq, step.event.seat, formed, valid, gloss, reason, allowed))
    return WordEvidence(pin, checked)


def _formed(step: Step[TilesPlaced]) -> list[str]:
    """The words that scored or, where a tile need not make one, the run of letters that did not."""
    if step.event.words:
        return [scored.word for scored in step.event.words]
    board = with_tiles(step.before.board, step.event.tiles)
    across = rules_of(step.before).line(step.before.terms.options, "across")
    run = across.run_through(step.event.tiles[0].square, board)
    return ["".join(board[square].letter for square in run)] if len(run) > 1 else []
