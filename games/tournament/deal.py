"""Derives a tournament's draw, and each of its games, from its secret and its entrants' entropy."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.event import PlayerId
from events.game import Seat, Table
from events.tournament import GameTerms, Pairing
from games.commands import Create
from games.deal import Dice
from games.tournament.state import Tournament


def derive(tournament: Tournament, label: str) -> str | None:
    """32 bytes in hex, for whoever has the secret."""
    secret = tournament.secret
    return Dice(secret, tournament.entropy, label).block().hex() if secret else None


def draw_order(seed: str, entrants: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
    dice, hat = Dice(seed, (), "order"), list(entrants)
    return tuple(hat.pop(dice.below(len(hat))) for _ in entrants)


def game_at(tournament: Tournament, table: Table, pairing: Pairing) -> Create:
    secret = derive(tournament, f"game {table.round} {table.table}")
    terms = tournament.terms
    game = game_on(terms.games, terms.organiser, secret, table, pairing.players)
    first = Seat(0) if terms.firsts == "balanced" else None
    return replace(game, format=terms.format, locks=tournament.locks, first=first)


def game_on(
    terms: GameTerms,
    organiser: PlayerId,
    secret: str | None,
    table: Table | None = None,
    players: tuple[PlayerId, ...] = (),
) -> Create:
    return Create(
        ruleset=terms.ruleset,
        rules=terms.rules,
        dictionary=terms.dictionary,
        alphabet=terms.alphabet,
        tiles=terms.tiles,
        options=terms.options,
        move_seconds=terms.move_seconds,
        bank_seconds=terms.bank_seconds,
        rated=terms.rated,
        rate_unplayed=terms.rate_unplayed,
        creator=organiser,
        secret=secret,
        invited=players,
        tournament=table,
    )
