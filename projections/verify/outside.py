"""Checks the word of outsiders that a record carries: its witnesses' cosignatures and stamps."""

from collections.abc import Sequence

from dictionaries.shipped import shipped_words
from events.cosignatures import WitnessKey
from events.game import GameCreated
from events.notes import Verifier
from games.ruleset import Words
from projections.record import Record
from projections.verify.links import Link
from projections.verify.signatures import parsed_keys, server_keys
from projections.verify.stamp_remarks import check_stamps
from projections.verify.stamps import Scales
from projections.verify.tape import WordLists
from projections.verify.verdict import Findings
from projections.verify.witnessed import check_witnessed


def check_outside(
    record: Record,
    links: Sequence[Link],
    keys: Sequence[Verifier],
    witnesses: Sequence[WitnessKey],
    word_lists: WordLists,
    found: Findings,
) -> None:
    """For a record that is signed and has been played again.

    Anyone can add to `earlier_keys`. That does no harm to a checkpoint, whose key the witness has checked.
    """
    trusted = server_keys(record, keys)
    is_withheld = any(fault.code == "withheld" for fault in found.faults)  # Its events may then not fold.
    if record.stamps and not is_withheld:
        check_stamps(
            record.stamps, links, Scales(links, witnesses, trusted, _words(links, word_lists)), found
        )
    all_keys = parsed_keys([record.key, *record.earlier_keys])
    check_witnessed(record.witnessed or (), links, all_keys, witnesses, found)


def _words(links: Sequence[Link], word_lists: WordLists) -> Words | None:
    if not isinstance(terms := links[0].event, GameCreated):
        return None
    shipped = shipped_words(terms.dictionary.hash)
    return word_lists(terms.dictionary.hash) if shipped is None else shipped
