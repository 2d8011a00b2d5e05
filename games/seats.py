"""Creates a game, fills its seats and deals."""

import re

from events.event import Event, PlayerId, Secret
from events.formats import FIRST_FORMAT, LATEST_FORMAT, SIGNED_FORMAT
from events.game import GameCancelled, GameCreated, GameStarted, Layout, PlayerJoined, Seat
from events.instant import DAY, Instant, later
from games import banks
from games.commands import Create
from games.deal import NO_ENTROPY, require_entropy
from games.evolve import evolve, fold
from games.places import Places
from games.racks import roll
from games.refusals import (
    AlreadySeated,
    BadOption,
    NotCreator,
    NotInvited,
    NotOpen,
    UnsuitableDictionary,
    require_format,
    require_within,
)
from games.ruleset import Options, Profile
from games.rulesets import rules_of, ruleset
from games.state import Game
from games.turns import refill_all, require_in_time, start_turn

OPEN_SECONDS = 7 * DAY
LONGEST_MOVE_SECONDS = 14 * DAY
STRONGEST_BOT = 5
MOST_INVITED = 32
_BOT_ID = re.compile("bot-([1-9])-[0-9]")


def create(command: Create, now: Instant) -> list[Event]:
    """The first decision of a game: there is no state yet, so it stands apart from `decide`."""
    terms = _terms(command, now)
    seated = [
        PlayerJoined(Seat(seat), bot_id(level, seat), NO_ENTROPY, level)
        for seat, level in enumerate(command.bots)
    ]
    if command.tournament:
        require_within("The number of paired players", len(terms.invited), terms.seats, terms.seats)
        require_within("The number of bots", len(seated), 0, 0)
        seated = [
            PlayerJoined(Seat(seat), player, NO_ENTROPY, key=command.locks.get(player))
            for seat, player in enumerate(terms.invited)
        ]
    return [terms, *seated, *_start_if_full(fold([terms, *seated]), now)]


def join(game: Game, player: PlayerId, entropy: str, now: Instant) -> list[Event]:
    require_entropy(entropy)
    if game.seat_of(player) is not None:
        raise AlreadySeated
    _require_open(game, now)
    if not is_welcome(game, player):
        raise NotInvited
    joined = PlayerJoined(Seat(len(game.players)), player, entropy)
    return [joined, *_start_if_full(evolve(game, joined), now)]


def cancel(game: Game, player: PlayerId, now: Instant) -> list[Event]:
    if player != game.terms.creator:
        raise NotCreator
    _require_open(game, now)
    return [GameCancelled("withdrawn", player)]


def is_welcome(game: Game, player: PlayerId) -> bool:
    return Places.of(game).welcomes(player)


def bot_id(level: int, seat: int) -> PlayerId:
    return PlayerId(f"bot-{level}-{seat}")


def bot_level(player: PlayerId) -> int | None:
    found = _BOT_ID.fullmatch(player)
    return int(found[1]) if found else None


def _terms(command: Create, now: Instant) -> GameCreated:
    rules = ruleset(command.ruleset, command.rules)
    invited = tuple(dict.fromkeys(command.invited))
    require_within("The format", command.format, FIRST_FORMAT, LATEST_FORMAT)
    require_within("The number of seats", command.seats, 2, rules.profile.most_seats)
    require_within("The seconds for a move", command.move_seconds, 1, LONGEST_MOVE_SECONDS)
    require_within("The number of invited players", len(invited), 0, MOST_INVITED)
    require_within("The number of bots", len(command.bots), 0, command.seats)
    for level in command.bots:
        require_within("A bot's level", level, 1, STRONGEST_BOT)
    _require_later_terms(command)
    too_few = sum(kind.count for kind in command.tiles) < command.seats * rules.profile.rack
    if why := "there are too few to fill the racks" if too_few else rules.objection_to(command.tiles):
        raise UnsuitableDictionary(dictionary=command.dictionary.name, why=why)
    return GameCreated(
        ruleset=command.ruleset,
        rules=rules.profile.version,
        dictionary=command.dictionary,
        alphabet=command.alphabet,
        tiles=command.tiles,
        options=_written_out(command.options, rules.profile),
        move_seconds=command.move_seconds,
        seats=command.seats,
        creator=command.creator,
        rated=command.rated and not command.bots,
        invited=invited,
        expires=later(now, OPEN_SECONDS),
        tournament=command.tournament,
        format=command.format,
        bank_seconds=command.bank_seconds,
        first=command.first,
        rate_unplayed=command.rate_unplayed,
        by_link=command.by_link,
        opened=Secret(command.secret) if command.secret else None,
    )


def _written_out(chosen: Options, profile: Profile) -> dict[str, str]:
    for name, value in chosen.items():
        if value not in profile.options.get(name, ()):
            choices = "; ".join(f"{key}={' or '.join(values)}" for key, values in profile.options.items())
            raise BadOption(name=name, value=value, choices=choices or "none")
    return {name: chosen.get(name, choices[0]) for name, choices in profile.options.items()}


def _require_later_terms(command: Create) -> None:
    require_within("The seconds in the bank", command.bank_seconds, 0, banks.MOST_SECONDS)
    if command.bank_seconds:
        require_format("A time bank", command.format, SIGNED_FORMAT)
    if command.first is not None:
        require_format("A fixed first move", command.format, SIGNED_FORMAT)
        require_within("The first seat", command.first, 0, command.seats - 1)
    if not command.rate_unplayed:
        require_format("Leaving unplayed games unrated", command.format, SIGNED_FORMAT)
        require_within("The number of seats", command.seats, 2, 2)
    if command.by_link:
        require_format("Joining by link", command.format, SIGNED_FORMAT)


def _require_open(game: Game, now: Instant) -> None:
    if game.status != "open":
        raise NotOpen(status=game.status)
    require_in_time(game, now)


def _start_if_full(game: Game, now: Instant) -> list[Event]:
    if len(game.players) < game.terms.seats or game.secret is None:
        return []
    rules = rules_of(game)
    first = game.terms.first
    if first is None:
        first = Seat(roll(game, "first").below(game.terms.seats))
    layout = rules.lay_out(roll(game, "layout"))
    return begin(game, GameStarted(first, rules.shown(game.terms.options, layout), Layout(layout)), now)


def begin(game: Game, started: GameStarted, now: Instant) -> list[Event]:
    """What follows from the first player and the layout, by public rules alone.

    Those two come from the secret. Without it `create` and `join` stop short of them, and whoever checks
    a game in progress goes on from here with the recorded ones.
    """
    return [started, *refill_all(evolve(game, started), started.first), start_turn(game, started.first, now)]
