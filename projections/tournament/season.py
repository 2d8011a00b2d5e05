"""A tournament together with how far each of its games has come, from public events alone."""

from collections.abc import Iterable, Iterator, Mapping
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from events.entry import Recorded
from events.event import PlayerId
from events.game import (
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    WordAllowed,
    is_game_event,
)
from events.instant import Instant, later
from events.tournament import CitedResult, Pairing
from games.ending import DISPUTE_SECONDS
from games.tournament.rounds import has_next_round, waits_for_results
from games.tournament.state import Round, Tournament

# Only these change a game's `Progress`.
TELLING = (GameEnded, DisputeOpened, StatementAdded, DisputeRuled, TimeGiven)


class Progress(Struct, frozen=True):
    """Of a game that has been created."""

    ending: GameEnded | None = None
    ruling: DisputeRuled | None = None
    seq: int = 0  # of the ruling, or else of the ending
    open_disputes: tuple[int, ...] = ()  # that wait for their first ruling
    withdrawn: tuple[int, ...] = ()  # before any ruling
    grants: tuple[int, ...] = ()  # those of the tournament that it has carried out

    def cited(self, stream: str) -> CitedResult | None:
        if self.ending is None:
            return None
        return CitedResult(stream, self.seq, (self.ruling or self.ending).ranks, self.ending.scores)

    def ended_before(self, time: Instant | None) -> bool:
        """With no time, whether it has ended at all."""
        ending = self.ending
        return ending is not None and (time is None or later(ending.disputes_until, -DISPUTE_SECONDS) < time)


def progress_after(history: Iterable[Recorded], progress: Progress | None = None) -> Progress:
    progress = progress or Progress()
    for recorded in history:
        if not is_game_event(event := recorded.event):
            continue
        match event:
            case GameEnded():
                progress = replace(progress, ending=event, seq=recorded.seq)
            case DisputeOpened():
                progress = replace(progress, open_disputes=(*progress.open_disputes, event.dispute))
            case DisputeRuled():
                progress = replace(_without(progress, event.dispute), ruling=event, seq=recorded.seq)
            case TimeGiven():
                if event.grant is not None:
                    progress = replace(progress, grants=(*progress.grants, event.grant))
            case StatementAdded():
                progress = _stated(progress, event)
            case (
                TurnStarted()
                | TilesDrawn()
                | TilesPlaced()
                | TilesSwapped()
                | TilesReturned()
                | TurnPassed()
                | WordAllowed()
                | GameCreated()
                | PlayerJoined()
                | GameStarted()
                | PlayerSurrendered()
                | PlayerTimedOut()
                | DeadlineExtended()
                | BankUsed()
                | GameCancelled()
            ):
                pass
            case _:
                assert_never(event)
    return progress


def _stated(progress: Progress, said: StatementAdded) -> Progress:
    rest = _without(progress, said.dispute)
    if said.purpose == "withdrawal" and said.dispute in progress.open_disputes:
        return replace(rest, withdrawn=(*rest.withdrawn, said.dispute))
    if said.purpose is None and said.dispute in progress.withdrawn:
        return replace(rest, open_disputes=(*rest.open_disputes, said.dispute))
    return progress


def _without(progress: Progress, dispute: int) -> Progress:
    return replace(
        progress,
        open_disputes=tuple(number for number in progress.open_disputes if number != dispute),
        withdrawn=tuple(number for number in progress.withdrawn if number != dispute),
    )


def counted(tournament: Tournament, played: Round, stream: str, game: Progress) -> CitedResult | None:
    """The result that counts in the standings, if there is one yet.

    What the tournament has decided yields only to a ruling that changes or voids the game's own result.
    """
    own, ending = game.cited(stream), game.ending
    decision = tournament.decided.get(stream)
    if decision and not (game.ruling and game.ruling.outcome != "stands"):
        return decision.result
    if own is None or ending is None or not (decision or game.ended_before(played.until)):
        return None
    is_forfeit = ending.reason in ("timeout", "surrender") and own.ranks == ending.ranks
    return replace(own, forfeit=True) if is_forfeit and tournament.terms.forfeit_spread else own


class Season(Struct, frozen=True):
    tournament: Tournament
    games: Mapping[str, Progress]  # A game is created just after its round, and is absent until then.

    @property
    def results(self) -> tuple[CitedResult, ...]:
        return tuple(result for _, _, result in self._outcomes() if result)

    @property
    def running(self) -> list[Pairing]:
        return [game for game in self.tournament.games if self._is_running(game.stream)]

    @property
    def unfinished(self) -> list[tuple[Round, Pairing]]:
        """The games for whose results the standings still wait."""
        return [(played, game) for played, game, result in self._outcomes() if result is None]

    def unfinished_of(self, player: PlayerId) -> list[Pairing]:
        return [game for _, game in self.unfinished if player in game.players]

    @property
    def next_decision(self) -> Instant | None:
        return played.until if (played := self.next_to_decide) else None

    @property
    def next_to_decide(self) -> Round | None:
        timed = (played for played, _ in self.unfinished if played.until)
        return min(timed, key=lambda played: str(played.until), default=None)

    @property
    def grants_due(self) -> list[tuple[str, int]]:
        """Each game in play with the `seq` of each grant of time that it still lacks."""
        grants = self.tournament.grants
        return [
            (game.stream, seq)
            for game in (self.running if grants else ())
            for seq, grant in grants.items()
            if grant.player in game.players and seq not in self.games[game.stream].grants
        ]

    @property
    def games_run_on(self) -> bool:
        return not all(
            it.stream in self.games and self.games[it.stream].ending for it in self.tournament.games
        )

    def is_seated(self, played: Round) -> bool:
        return all(game.stream in self.games for game in played.games)

    @property
    def forfeits(self) -> list[tuple[str, PlayerId]]:
        """The games in play that a withdrawal has given up, each with whoever withdrew first.

        Only its own player can give up a locked seat.
        """
        left, locks = self.tournament.left, self.tournament.locks
        withdrawn = [player for player, how in left.items() if how == "withdrawn" and player not in locks]
        return [
            (game.stream, leaver)
            for game in self.running
            if (leaver := next((player for player in withdrawn if player in game.players), None))
        ]

    @property
    def can_move_on(self) -> bool:
        return self.can_move_on_at(None)

    def can_move_on_at(self, now: Instant | None) -> bool:
        """Whether it is time for the next round or, with none left, for the conclusion."""
        tournament = self.tournament
        if tournament.status == "open" or tournament.deal_opened:
            return False
        if not waits_for_results(tournament) and has_next_round(tournament, now):
            return True
        if tournament.is_over and self.games_run_on:
            return False
        return len(self.results) == len(tournament.counted_games)

    @property
    def has_work(self) -> bool:
        is_seated = all(map(self.is_seated, self.tournament.rounds))
        return self.can_move_on or bool(self.forfeits or self.grants_due) or not is_seated

    @property
    def disputes_until(self) -> Instant | None:
        return max((game.ending.disputes_until for game in self.games.values() if game.ending), default=None)

    @property
    def last_ending(self) -> Instant | None:
        return self.disputes_until and later(self.disputes_until, -DISPUTE_SECONDS)

    @property
    def is_unsettled(self) -> bool:
        """Whether a game is still to end, or a dispute waits for its ruling."""
        return not self.tournament.deal_opened or any(game.open_disputes for game in self.games.values())

    def is_provisional(self, now: Instant) -> bool:
        return self.is_unsettled or now < (self.disputes_until or now)

    def _outcomes(self) -> Iterator[tuple[Round, Pairing, CitedResult | None]]:
        """Of each game that has been created, and counts."""
        tournament = self.tournament
        for played in tournament.rounds:
            for game in played.games:
                if game.stream in self.games and tournament.counts(game):
                    yield played, game, counted(tournament, played, game.stream, self.games[game.stream])

    def _is_running(self, stream: str) -> bool:
        return stream in self.games and self.games[stream].ending is None
