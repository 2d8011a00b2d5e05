"""Fetches streams' records and has them judged, many at once and each only once."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence

from events.notes import Verifier
from projections.stream_kinds import GAME
from projections.verify import Fault
from projections.verify.kinds import KINDS, kinds_for
from projections.verify.signatures import signed_checkpoint
from projections.verify.verdict import Faulty
from service.audit.judges import Judges
from service.audit.judging import Case, Finding, Logged, Sound, Unreadable, stands_alone
from service.audit.keys import present_key
from service.audit.notebook import Notebook
from service.audit.server import ABREAST, Server, Signed
from service.audit.shelf import Shelf
from service.client.remote import BadAnswer
from service.errors import Unusable
from service.log.ledger_answers import RECORDS_AT_ONCE
from service.parallel import in_parallel


def in_batches(streams: Sequence[str]) -> Iterator[Sequence[str]]:
    return (streams[at : at + RECORDS_AT_ONCE] for at in range(0, len(streams), RECORDS_AT_ONCE))


class RecordReader:
    """Its methods raise `LedgerFault` if a record shows that the server keeps a second ledger."""

    def __init__(
        self, server: Server, key: Verifier, signed: Signed, notebook: Notebook, judges: Judges, shelf: Shelf
    ) -> None:
        self.server = server
        self._key = key
        self._signed = signed
        self._consistent = signed.note
        self._notebook = notebook
        self._judges = judges
        self._shelf = shelf

    async def findings(self, streams: Sequence[str]) -> dict[str, Finding]:
        """Of up to `RECORDS_AT_ONCE` streams, in their order. One that is not in the ledger is left out."""
        found = {stream: self._shelf.take(stream) for stream in streams if stream in self._shelf}
        wanted = {it: logged for it in streams if it not in found and (logged := self._notebook.logged(it))}
        for stream, finding in (await self._read(wanted)).items():
            found[stream] = finding
            if not (isinstance(finding, Sound) and stands_alone(finding.links)):
                self._shelf.put(stream, finding)
        return {stream: found[stream] for stream in streams if stream in found}

    async def read_ahead(self, streams: Iterable[str]) -> None:
        """For streams that are about to be consulted one by one."""
        unread = [stream for stream in streams if stream not in self._shelf]
        await in_parallel(map(self.findings, in_batches(unread)), ABREAST)

    async def afresh(self, stream: str) -> Finding:
        logged = self._notebook.logged(stream)
        assert logged
        return (await self._read({stream: logged}))[stream]

    async def _read(self, streams: Mapping[str, Logged]) -> dict[str, Finding]:
        if not streams:
            return {}
        found = await self._read_together(streams)

        async def read_alone(stream: str) -> None:
            found[stream] = await self._read_alone(stream, streams[stream])

        await in_parallel(map(read_alone, [stream for stream in streams if stream not in found]), ABREAST)
        for stream in streams:
            await self._require_same_ledger(found[stream])
        return found

    async def _read_together(self, streams: Mapping[str, Logged]) -> dict[str, Finding]:
        """Players use a game's own route, so that is kept for any that was at fault, and one by chance."""
        at_fault = self._notebook.bookmark.at_fault
        games = [it for it, logged in streams.items() if logged.kind == GAME.name and it not in at_fault]
        if len(games) < 2:
            return {}
        games.remove(secrets.choice(games))
        given = await self.server.game_records(games)
        judged = await self._judges.judge([Case(it, given[it], streams[it]) for it in games if it in given])
        return {stream: it for stream, it in judged.items() if not isinstance(it, Unreadable)}

    async def _read_alone(self, stream: str, logged: Logged) -> Finding:
        """The ledger does not sign a stream's kind, so a false one must not put a record out of reach."""
        said, whys = logged.kind, []
        for kind in sorted(kinds_for(stream), key=lambda kind: kind.stored_name != said):
            try:
                case = Case(stream, await self.server.record_file(kind, stream), logged)
            except BadAnswer as error:
                whys.append(error.why)
                continue
            outcome = (await self._judges.judge([case]))[stream]
            if not isinstance(outcome, Unreadable):
                return outcome
            whys.append(outcome.why)
        is_known = said is None or any(kind.stored_name == said for kind in KINDS)
        later = "" if is_known else ", or is of a kind that this release does not know"
        detail = f"It is in the ledger, but has no record: {whys[0]}. It was deleted or damaged{later}."
        return Faulty("withheld", None, detail).fault

    async def _require_same_ledger(self, finding: Finding) -> None:
        match finding:
            case Fault() if present_key(await self.server.keys()) != self._key:
                raise Unusable("The server's key changed during the audit. Run it again.")
            case Sound(checkpoint=str(note)) if note != self._consistent:
                other = Signed(signed_checkpoint(note, self._key), note)
                await self.server.require_extends(*sorted([self._signed, other], key=lambda it: it.head.size))
                self._consistent = note
