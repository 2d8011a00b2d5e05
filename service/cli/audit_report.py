"""Puts an audit's report into lines, or into JSON."""

from collections.abc import Iterator

import msgspec

from service.audit.report import Report
from service.cli.verdicts import fault_lines, listed

MOST_SHOWN = 50

# By the code of a verdict's remark. One that is not here is settled by the audit, or is too slight to list.
_LEFT_OPEN = {
    "in_progress": "Games not yet over, whose deal is checked when they are",
    "newer": "Records with events newer than this checkpoint, which the next audit holds against the ledger",
    "overdue": "Records whose last event is minutes old and not in the ledger, which is stalled or evaded",
    "dated_ahead": "Records with a time that has not come yet, so the server's clock or this one is wrong",
    "unsigned_action": "Records in which a player who signs has an action with no signature",
    "lock_dropped": "Tournaments in which a locked entrant was removed, and entered again without their key",
    "no_entropy": "Games in which a seat added no entropy",
    "own_word_list": "Games with a word list of the operator's own",
    "own_tiles": "Games with a shipped word list under another name",
    "other_words": "Games whose dictionary has a shipped one's name, but other words",
    "other_tiles": "Games whose dictionary has a shipped one's name, but other tiles",
    "tournament_sealed": "Tournaments not yet over, whose draw and deals are checked when they are",
}


def report_lines(report: Report, root: str) -> list[str]:
    lines = _sound_lines(report, root) if report.sound else _fault_lines(report, root)
    return [
        *lines,
        *listed("Not read this time", _unread(report)),
        *listed("Not finished", _unfinished(report)),
        *listed("Worth knowing", report.notes),
    ]


def report_json(report: Report, root: str) -> bytes:
    unread = {"records": report.unread, "entries": report.unread_entries, "profiles": report.unread_profiles}
    return msgspec.json.encode(
        {
            "url": root,
            "sound": report.sound,
            "finished": report.finished,
            "extent": report.extent,
            "key": report.key,
            "size": report.size,
            "size_before": report.size_before,
            "ledger_faults": [{"detail": str(it), "evidence": it.evidence} for it in report.ledger_faults],
            "stream_faults": report.stream_faults,
            "verified": dict(sorted(report.verified.items())),
            "sampled": report.sampled,
            "consulted": report.consulted,
            "unread": None if report.unread is None else unread,
            "unchecked": {
                code: {"records": report.unchecked[code], "first": report.examples[code]}
                for code in _LEFT_OPEN
                if report.unchecked[code]
            },
            "too_new": report.too_new,
            "witnessed": report.witnessed,
            "silent_witnesses": report.silent_witnesses,
            "notes": report.notes,
        }
    )


def _sound_lines(report: Report, root: str) -> list[str]:
    checked = [f"The ledger has {report.size:,} entries, signed by {report.key}"]
    if report.size_before is not None:
        checked.append(f"It extends the one of {report.size_before:,} entries that was seen last time.")
    checked += report.witnessed
    if report.verified:
        counts = ", ".join(f"{kind} {count:,}" for kind, count in sorted(report.verified.items()))
        checked.append(f"Records that verify and agree with the ledger, by kind: {counts}.")
    if report.sampled:
        checked.append(f"Of those, old records that were drawn by chance: {report.sampled:,}.")
    if report.consulted:
        checked.append(f"Other old records that verify, and that those depend on: {report.consulted:,}.")
    left = [
        f"{what}: {report.unchecked[code]:,}. The first is {report.examples[code][:60]}."
        for code, what in _LEFT_OPEN.items()
        if report.unchecked[code]
    ]
    within = " in what it read" if report.extent == "new" else ""
    return [
        f"SOUND: the audit of {root} found no fault{within}."
        if report.finished
        else f"NOT FINISHED: the audit of {root} could not do all that was asked, and found no fault so far.",
        *listed("Checked", checked),
        *listed("Could not be checked", left),
    ]


def _unread(report: Report) -> Iterator[str]:
    if report.unread is None:
        yield "Whatever comes after that fault, which ended the audit."
        return
    earlier = "the interrupted run" if report.extent == "resumed" else "an earlier audit"
    if report.unread:
        yield f"Records that {earlier} found sound, with any standings shown for them: {report.unread:,}."
    if report.unread_entries:
        yield f"Entries of the ledger that {earlier} read: {report.unread_entries:,}."
    if report.unread_profiles:
        yield f"Profiles of players whose ratings have not moved: {report.unread_profiles:,}."
    if report.extent == "new" and (report.unread or report.unread_entries):
        yield "An audit without --new finds whether any of these has been deleted or changed since."


def _unfinished(report: Report) -> Iterator[str]:
    yield from report.silent_witnesses
    if streams := report.too_new:
        yield (
            "Some records are too new: upgrade Vortejo, and audit again. "
            f"Records left unchecked: {len(streams):,}. The first is {streams[0][:60]}."
        )


def _fault_lines(report: Report, root: str) -> list[str]:
    count = len(report.ledger_faults) + len(report.stream_faults)
    lines = [f"NOT SOUND: the audit of {root} found {'a fault' if count == 1 else f'{count:,} faults'}."]
    for fault in report.ledger_faults:
        lines += ["", str(fault)]
        for note in fault.evidence:
            lines += ["", "Keep this checkpoint, which the server signed:", "", *note.splitlines()]
    for stream, first in list(report.stream_faults.items())[:MOST_SHOWN]:
        lines += ["", f"Stream {stream[:60]}", *fault_lines(first)]
    if rest := list(report.stream_faults)[MOST_SHOWN:]:
        lines += ["", "These streams have faults too:", *(f"  {stream[:60]}" for stream in rest)]
    return lines
