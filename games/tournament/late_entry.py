"""Lets the organiser's guests enter after the start, and makes up the games that they have missed."""

from collections import Counter, defaultdict

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from games.tournament import firsts, round_robin
from games.tournament.round_robin import Pair
from games.tournament.state import Tournament


def is_possible(tournament: Tournament) -> bool:
    """A Swiss needs a round to come, and a round robin must be one in which everyone meets everyone."""
    terms, draw = tournament.terms, tournament.draw
    if terms.format < SIGNED_FORMAT or terms.league or tournament.status != "playing" or not draw:
        return False
    if terms.system == "swiss":
        return len(tournament.rounds) < draw.rounds
    return draw.rounds == terms.cycles * round_robin.length(len(draw.order))


def owed_pairs(tournament: Tournament) -> list[Pair]:
    """In a round robin, each late entrant with everyone before them, once for each game still to pair."""
    if not tournament.late or tournament.terms.system != "round-robin":
        return []
    met = Counter(frozenset(game.players) for game in tournament.games)
    met.update(frozenset((it.winner, it.absent)) for played in tournament.rounds for it in played.walkovers)
    order, gone = tournament.order, tournament.left
    return [
        (other, late)
        for late in tournament.late
        for other in order[: order.index(late)]
        if not (other in gone and late in gone)
        for _ in range(tournament.terms.cycles - met[frozenset((other, late))])
    ]


def rounds_to_come(tournament: Tournament) -> list[list[Pair]]:
    """Each owed pair, in order, goes into the first extra round in which neither of the two has a game."""
    rounds: defaultdict[int, list[Pair]] = defaultdict(list)
    busy: Counter[PlayerId] = Counter()  # a bit for each round
    for one, other in owed_pairs(tournament):
        taken = busy[one] | busy[other]
        free = ~taken & (taken + 1)
        rounds[free].append((one, other))
        busy.update({one: free, other: free})
    return list(rounds.values())


def extra_round(tournament: Tournament) -> list[Pair]:
    pairs = rounds_to_come(tournament)[0]
    if tournament.terms.firsts != "balanced":
        return pairs
    # The late entrant has more games to come, so the other's surplus is put right first.
    ahead = firsts.surplus(tournament.rounds)
    return [(late, other) if (ahead[other] or -ahead[late]) > 0 else (other, late) for other, late in pairs]
