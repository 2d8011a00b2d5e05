"""Puts what a record's stamps show into its verdict."""

from collections.abc import Sequence
from typing import assert_never

from projections.record import Stamp
from projections.verify.dates import false_date
from projections.verify.links import Link
from projections.verify.stamps import Scales
from projections.verify.verdict import Faulty, Findings, Remark, brief
from projections.verify.weighed import BadStamp, StampedMove, StampedReceipt, UncountedStamp
from projections.verify.wording import duration, short_key

_ACTS = {"place": "A play", "swap": "A swap", "pass": "A pass", "surrender": "A surrender"}


def check_stamps(stamps: Sequence[Stamp], links: Sequence[Link], scales: Scales, found: Findings) -> None:
    for number, stamp in enumerate(stamps, 1):
        try:
            weighed = scales.weigh(stamp)
        except UncountedStamp as why:
            detail = f"Stamp {number} does not count: {why}. Keys are given with --witness and --key."
            found.notes.append(Remark("stamp_not_counted", brief(detail)))
            continue
        except BadStamp as why:
            found.faults.append(Faulty("stamp", None, f"Stamp {number} is bad: {why}.").fault)
            continue
        found.stamps.append(weighed)
        witness = weighed.witness.partition("+")[0]
        match weighed:
            case StampedMove():
                found.notes.append(Remark("stamped_move", brief(_of_move(weighed, witness), 700)))
            case StampedReceipt(falsely_dated=int(seq)):
                found.faults.append(false_date(links[seq - 1], witness, weighed.at))
            case StampedReceipt():
                detail = f"The witness {witness} stamped the receipt for event {weighed.seq} at {weighed.at}"
                detail += f". That event is dated {weighed.dated}, so its date is not shown to be false."
                found.notes.append(Remark("stamped_receipt", brief(detail), weighed.seq))
            case _:
                assert_never(weighed)


def _of_move(move: StampedMove, witness: str) -> str:
    when = f"at {move.at}"
    if (seconds := move.seconds_before_deadline) is not None:
        when += f", {duration(abs(seconds))} {'before' if seconds > 0 else 'after'} the deadline"
    legality = {
        True: "It was legal in that position.",
        False: f"It was not legal: {move.refusal}",
        None: "Whether it was legal cannot be told without the rack and the word list.",
    }[move.legal]
    return (
        f"{_ACTS[move.type]} for seat {move.seat} in turn {move.turn} was stamped by {witness} {when}. "
        f"It is signed by the key {short_key(move.key)}, which the seat "
        f"{'has used' if move.seat_used_key else 'has never used'} in this game. {legality} "
        + (f"It is event {move.recorded}." if move.recorded else "It is not in the record.")
    )
