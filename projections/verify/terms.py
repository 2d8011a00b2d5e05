"""Checks the alphabet, tiles and word list that a game was created with."""

from dictionaries.shipped import shipped, shipped_hashes, shipped_names, shipped_words
from dictionaries.tile_file import HIGHEST_VALUE, MOST_LETTERS, MOST_TILES
from dictionaries.tiles import BLANK, TileKind
from events.game import GameCreated
from games.ruleset import Words
from projections.record import Record
from projections.verify.links import is_hash, read_links
from projections.verify.tape import WordLists
from projections.verify.verdict import Faulty, Findings, Remark, brief


def pinned_terms(record: Record) -> GameCreated | None:
    """A game's terms if they are well formed, for a caller that has to find its word list first."""
    try:
        terms = next(read_links(record.events)).event
        if not isinstance(terms, GameCreated):
            return None
        require_well_formed(terms)
    except Faulty:
        return None
    return terms


def require_well_formed(terms: GameCreated) -> None:
    """The rules take a dictionary on trust, and lay out every tile. A record gets no such trust."""
    if why := _objection(terms):
        raise Faulty("rule", 1, f"No game can be created like this: {why}.")


def _objection(terms: GameCreated) -> str | None:
    letters, tiles = terms.alphabet, terms.tiles
    if not is_hash(terms.dictionary.hash):
        return "its word list is not named by a hash"
    if terms.opened and not is_hash(terms.opened.secret):
        return "its secret is not 64 hex digits"
    if not len(set(letters)) == len(letters) <= MOST_LETTERS or not all(map(_is_letter, letters)):
        return f"its alphabet is not up to {MOST_LETTERS} different capital letters"
    if len({kind.id for kind in tiles}) < len(tiles) or not all(_is_tile(kind, terms) for kind in tiles):
        return "its tile set has a repeated or impossible tile"
    if sum(kind.count for kind in tiles) > MOST_TILES:
        return f"it has more than {MOST_TILES} tiles"
    return None


def _is_letter(letter: str) -> bool:
    return len(letter) == 1 and letter.isalpha() and letter == letter.upper()


def _is_tile(kind: TileKind, terms: GameCreated) -> bool:
    return (
        kind.id == (f"{kind.letter}-{kind.faces}" if kind.faces else kind.letter)
        and (kind.letter == BLANK or kind.letter in terms.alphabet)
        and 0 <= kind.value <= (0 if kind.letter == BLANK else HIGHEST_VALUE)
        and kind.count >= 0
    )


def words_for(terms: GameCreated, word_lists: WordLists, found: Findings) -> Words | None:
    """The pinned list if it can be had, with a remark on whatever about the dictionary is not proved."""
    name, pinned = brief(terms.dictionary.name, 60), terms.dictionary.hash
    words: Words | None = shipped_words(pinned)
    namesake = shipped(name) if name in shipped_names() else None
    if namesake and pinned not in shipped_hashes(name):
        detail = (
            f"The dictionary is called {name}, but its words are not those that this release ships as {name}."
        )
        found.unchecked.append(Remark("other_words", detail))
    if namesake and (namesake.alphabet, namesake.tiles) != (terms.alphabet, terms.tiles):
        detail = (
            f"The dictionary is called {name}, but its alphabet or tiles are not those of the shipped {name}."
        )
        found.unchecked.append(Remark("other_tiles", detail))
    if words is not None:
        found.checked.append(Remark("words", f"Every word was looked up in a shipped list ({name})."))
        if namesake is None:
            detail = f"The dictionary {name} is the operator's own, and so is the choice of its tiles."
            found.unchecked.append(Remark("own_tiles", detail))
        return words
    if (words := word_lists(pinned)) is None:
        detail = f"No word was looked up: the list {name} is not a shipped one. The server has it at "
        found.unchecked.append(Remark("no_word_list", f"{detail}/api/v1/word-lists/{pinned}"))
    else:
        found.checked.append(Remark("words", f"Every word was looked up in the game's own list ({name})."))
        detail = f"The list {name} is not a shipped one: the operator chose its words and tiles."
        found.unchecked.append(Remark("own_word_list", detail))
    return words
