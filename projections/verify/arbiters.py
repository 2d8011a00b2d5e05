"""Plays the stream of arbiters again through its rules."""

from typing import assert_never

from events.arbiters import ArbiterEvent, ArbiterGranted, ArbiterRevoked
from games.arbiters import NOBODY, Grant, Revoke, decide, evolve
from projections.verify.links import Link
from projections.verify.tape import Tape, WordLists, ruled_on
from projections.verify.verdict import Faulty, Findings, Remark, brief
from projections.verify.wording import describe


def replay_arbiters(tape: Tape, word_lists: WordLists, found: Findings) -> None:
    arbiters = NOBODY
    for link in tape.appends():
        with ruled_on(link):
            tape.expect(decide(arbiters, _command_behind(link)), None)
        arbiters = evolve(arbiters, link.event)
    found.summary = brief(f"The list of arbiters. In office: {', '.join(sorted(arbiters)) or 'nobody'}.")
    found.checked.append(Remark("rules", "Every grant and revocation follows the rules."))


def _command_behind(link: Link) -> Grant | Revoke:
    if not isinstance(event := link.event, ArbiterEvent):
        raise Faulty("rule", link.seq, "This is no event of the arbiters.", describe(event))
    match event:
        case ArbiterGranted():
            return Grant(event.player)
        case ArbiterRevoked():
            return Revoke(event.player)
        case _:
            assert_never(event)
