"""Plays a game again through `decide`, and holds its record against the outcome."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from events.event import Event, SealedEvent
from events.game import GameCancelled, GameCreated, GameEnded, GameStarted, TilesMoved, TilesPlaced
from games import seats
from games.decide import decide
from games.evolve import evolve, fold
from games.refusals import AgainstRules
from games.ruleset import Words
from games.rulesets import ruleset
from games.state import Game
from projections.verify import face_down
from projections.verify.game_remarks import remark_on
from projections.verify.inversion import command_behind, creation
from projections.verify.links import Link
from projections.verify.tape import AnyWord, Tape, WordLists, ruled_on
from projections.verify.terms import require_well_formed, words_for
from projections.verify.verdict import Fault, Faulty, Findings


def replay_game(tape: Tape, word_lists: WordLists, found: Findings) -> None:
    terms = tape.links[0].event
    assert isinstance(terms, GameCreated)
    found.faults += _withheld(tape.links)
    _require_known_rules(terms)
    require_well_formed(terms)
    words = words_for(terms, word_lists, found)
    secret = terms.opened.secret if terms.opened else None
    game: Game | None = None
    laid: Counter[str] = Counter()
    for link in tape.appends():
        with ruled_on(link):
            if game is None:
                events = seats.create(creation(terms, tape), link.envelope.at)
            else:
                events = _decided(game, link, tape, words)
            if secret is None:
                events += _start_as_recorded(game, events, link, tape)
        append = tape.expect(events, secret)
        game = fold(events, game) if secret else _fold_face_down(game, append, laid)
    assert game is not None
    remark_on(game, tape.links, found)


def _require_known_rules(terms: GameCreated) -> None:
    try:
        ruleset(terms.ruleset, terms.rules)
    except AgainstRules as unknown:
        raise Faulty("unreadable", 1, f"{unknown} The record may come from a later release.") from None


def _withheld(links: Sequence[Link]) -> list[Fault]:
    """A reader is given all of a seat's tiles or none, and everything else only at the end, all at once."""
    sealed = [link for link in links if isinstance(link.event, SealedEvent)]
    owners = {_owner(link) for link in sealed if link.entry.opened is not None}
    is_over = any(isinstance(link.event, GameEnded | GameCancelled) for link in links)
    for link in sealed:
        if link.entry.opened is None and (is_over or owners & {None, _owner(link)}):
            why = "The game is over" if is_over else "Seals that open with this one are open"
            detail = (
                f"{why}, but this seal is not opened, so it cannot be checked. Download the record again."
            )
            return [Fault("withheld", link.seq, detail)]
    return []


def _owner(link: Link) -> int | None:
    """The seat that may see behind this seal, or None for one that opens at the end."""
    return link.event.seat if isinstance(link.event, TilesMoved) else None


def _decided(game: Game, link: Link, tape: Tape, words: Words | None) -> list[Event]:
    command, event, at = command_behind(link, game, tape), link.event, link.envelope.at
    if not isinstance(event, TilesPlaced):
        return decide(game, command, at, frozenset() if words is None else words)
    if game.secret is None:
        game = replace(game, layout=face_down.layout_for(game, event))
    if words is not None:
        return decide(game, command, at, words)
    try:
        # With no list, the words that a play claims are taken as words, and no others.
        return decide(game, command, at, {scored.word.lower() for scored in event.words})
    except AgainstRules:
        return decide(game, command, at, AnyWord())


def _start_as_recorded(before: Game | None, events: list[Event], first: Link, tape: Tape) -> list[Event]:
    """Without the secret the rules stop short of the deal, and go on from the one that was recorded."""
    if before is not None and before.status != "open":
        return []
    game = fold(events, before)
    if game.status != "open" or len(game.players) < game.terms.seats:
        return []
    link = tape.ahead(len(events))
    if link is None or not isinstance(link.event, GameStarted):
        raise Faulty("rule", first.seq + len(events), "The seats are full, but the game does not start.")
    face_down.require_possible_start(game, link.event, link)
    return seats.begin(game, link.event, first.envelope.at)


def _fold_face_down(game: Game | None, append: Sequence[Link], laid: Counter[str]) -> Game:
    """Folds the events as recorded, since only they have the tiles that were opened to this reader."""
    for link in append:
        if game is not None:
            face_down.require_real_hand(game, link)
            if isinstance(link.event, TilesPlaced):
                face_down.require_possible_bonuses(game, link.event, link)
                laid.update(link.event.used)
        with ruled_on(link):
            game = evolve(game, link.event)
        if isinstance(link.event, TilesPlaced | TilesMoved):
            face_down.require_enough_tiles(game, laid, link)
    assert game is not None
    return game
