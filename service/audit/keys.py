"""Follows a server's key from the one that an auditor knew to the one that it signs with now."""

from collections.abc import Sequence
from itertools import pairwise

from events.endorsement import verify_endorsement
from events.notes import BadSignature, MalformedKey, MalformedNote, Verifier
from service.audit.report import LedgerFault
from service.log.ledger_answers import KeyChange


def present_key(listed: Sequence[KeyChange]) -> Verifier:
    if not listed:
        raise LedgerFault("The server lists no key.")
    return _parsed(listed[-1])


def every_key(listed: Sequence[KeyChange]) -> list[Verifier]:
    return [_parsed(change) for change in listed]


def succession(listed: Sequence[KeyChange], trusted: Sequence[Verifier]) -> list[str]:
    """A line for each change since the latest trusted key. Raises unless each was endorsed."""
    keys, present = every_key(listed), present_key(listed)
    advice = f"If you know from elsewhere that it is the operator's, audit again with --key {present}"
    known = [index for index, key in enumerate(keys) if key in trusted]
    if not known:
        raise LedgerFault(
            f"The server no longer lists the key {trusted[0]}, and signs with another. {advice}"
        )
    changes = []
    for (old, new), change in zip(pairwise(keys[known[-1] :]), listed[known[-1] + 1 :], strict=True):
        try:
            verify_endorsement(change.endorsement or "", old, new)
        except (MalformedNote, BadSignature):
            detail = f"The key has changed, and the old one, {old}, did not endorse the new."
            raise LedgerFault(f"{detail} It may have been lost. {advice}") from None
        changes.append(f"The key {old} was replaced by {new}, which it endorsed.")
    return changes


def _parsed(change: KeyChange) -> Verifier:
    try:
        return Verifier.parse(change.key)
    except MalformedKey as error:
        raise LedgerFault(f"The server lists a damaged key: {error}.") from None
