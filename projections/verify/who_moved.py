"""Says whose keys a sound record's actions bear, and holds them against keys that the reader knows."""

from collections.abc import Collection, Mapping, Sequence

from projections.signers import KeyUse, signers
from projections.verify.links import Link
from projections.verify.verdict import Fault, Findings, Remark, brief
from projections.verify.wording import events, sentence, short_key


def remark_on_signers(who: str, uses: Sequence[KeyUse], lock: str | None, found: Findings) -> None:
    """`who` is one seat or entrant, in words."""
    signed = [use for use in uses if use.key]
    if lock:
        detail = sentence(f"{who} is locked to the key {lock}, and each of its actions bears that key")
        found.checked.append(Remark("locked", detail))
    elif uses and not signed:
        found.unchecked.append(
            Remark("unsigned", f"No action of {who} is signed, so who moved is not proved.")
        )
    elif len(uses) == 1:
        found.checked.append(Remark("signed", f"Every action of {who} bears one key, {uses[0].key}."))
    elif uses:
        found.unchecked += [_departure(who, signed[0], use) for use in uses if use is not signed[0]]


def _departure(who: str, first: KeyUse, other: KeyUse) -> Remark:
    bears = f"another key, {short_key(other.key)}" if other.key else "no signature"
    detail = (
        f"Not every action of {who} bears its first key, {short_key(first.key or '')}: there is {bears} on "
        f"{events(other.seqs)}. The player may have changed devices, or someone may have acted for them."
    )
    return Remark("other_key" if other.key else "unsigned_action", brief(detail), other.seqs[0])


def foreign_actions(links: Sequence[Link], known: Mapping[str, Collection[str]]) -> list[Fault]:
    """It blames nobody, since the player could have had another key."""
    return [
        Fault(
            "signer",
            use.seqs[0],
            f"This action of player {brief(player, 60)} bears none of the keys that you gave for them.",
            f"key {use.key}" if use.key else "no signature",
            " or ".join(f"key {key}" for key in known[player]),
        )
        for player, uses in signers(link.event for link in links).items()
        if player in known
        for use in uses
        if use.key not in known[player]
    ]
