"""Plays the stream of arbiters again through its rules."""

from events.arbiters import ArbiterGranted, ArbiterRevoked
from games.arbiters import NOBODY, Grant, Revoke, decide, evolve
from projections.verify.tape import Tape, WordLists, ruled_on
from projections.verify.verdict import Faulty, Findings, Remark, brief
from projections.verify.wording import describe


def replay_arbiters(tape: Tape, word_lists: WordLists, found: Findings) -> None:
    arbiters = NOBODY
    for link in tape.appends():
        if not isinstance(link.event, ArbiterGranted | ArbiterRevoked):
            raise Faulty("rule", link.seq, "This is no event of the arbiters.", describe(link.event))
        command = Grant if isinstance(link.event, ArbiterGranted) else Revoke
        with ruled_on(link):
            tape.expect(decide(arbiters, command(link.event.player)), None)
        arbiters = evolve(arbiters, link.event)
    found.summary = brief(f"The list of arbiters. In office: {', '.join(sorted(arbiters)) or 'nobody'}.")
    found.checked.append(Remark("rules", "Every grant and revocation follows the rules."))
