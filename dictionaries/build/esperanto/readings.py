"""Takes a stem apart into prefixes, roots and suffixes, and says how far-fetched the best reading is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from dictionaries.build.esperanto import grammar
from dictionaries.build.esperanto.stems import Kind, Stem

_ANY = Kind.NOUN | Kind.VERB | Kind.ADJECTIVE | Kind.ADVERB
_SUFFIXES: tuple[tuple[str, Kind, Kind | None], ...] = (
    ("aĉ eg et", _ANY, None),
    ("ad", Kind.VERB, None),
    ("aĵ ec ism", _ANY, Kind.THING),
    ("ar", Kind.NOUN, Kind.THING),
    ("er ing uj", Kind.THING, Kind.THING),
    ("il", Kind.VERB, Kind.THING),
    ("ej", Kind.NOUN | Kind.VERB, Kind.PLACE),
    ("an estr", Kind.THING | Kind.PLACE, Kind.PERSON),
    ("ist ul", _ANY, Kind.PERSON),
    ("id in", Kind.LIVING, None),
    ("ebl end ind at it ot", Kind.TRANSITIVE, Kind.ADJECTIVE),
    ("ant int ont", Kind.VERB, Kind.ADJECTIVE),
    ("em", Kind.VERB | Kind.THING | Kind.ADJECTIVE, Kind.ADJECTIVE),
    ("ig", _ANY, Kind.TRANSITIVE),
    ("iĝ", _ANY, Kind.INTRANSITIVE),
    ("um", Kind.NOUN | Kind.VERB, Kind.TRANSITIVE),
    ("esk oz", Kind.NOUN, Kind.ADJECTIVE),
)
"""Suffixes, the kinds of stem that they usually follow, and the kind that they make, if it is another."""

_SELDOM = frozenset(("end", "er", "esk", "id", "ing", "ont", "ot", "oz", "um"))
PARTICIPLES = ("ant", "int", "ont", "at", "it", "ot")
_LINKS = {"o": 1, "a": 3, "e": 3, "en": 3, "i": 4}
_AFFIX, _MISFIT, _JOIN = 2, 3, 2


class Role(Enum):
    PREFIX = auto()
    ROOT = auto()
    SUFFIX = auto()
    LINK = auto()


class Part(NamedTuple):
    """`kind` is what a root is or a suffix makes. The rarer a part, the more it costs."""

    text: str
    role: Role
    cost: int
    kind: Kind | None = None
    follows: Kind = _ANY
    base: str | None = None


class Reading(NamedTuple):
    cost: int
    parts: tuple[Part, ...]
    kind: Kind
    misfits: int = 0
    """How many affixes stand where they seldom do."""

    @property
    def roots(self) -> list[Part]:
        return [part for part in self.parts if part.role is Role.ROOT]

    @property
    def length(self) -> int:
        return sum(len(part.text) for part in self.parts)

    @property
    def strain(self) -> int:
        """How much more the reading costs than real words of its length do. Chance readings are above 0."""
        return self.cost - 4 - self.length

    def as_kind(self, ending: str) -> Kind:
        """Return what the stem is with the ending of a headword."""
        match ending:
            case "o":
                return self.kind if self.kind in Kind.NOUN else Kind.THING
            case "i":
                return self.kind if self.kind in Kind.VERB else Kind.INTRANSITIVE
            case _:
                return {"a": Kind.ADJECTIVE, "e": Kind.ADVERB, "en": Kind.DIRECTION}[ending]

    @property
    def base(self) -> str | None:
        """The glossed word that says most about the stem: that of its last root."""
        return next((part.base for part in (*self.roots[::-1], *self.parts[::-1]) if part.base), None)


class Reader:
    """Knows the given roots, and the grammar's affixes. `glosses` has the headwords of some affixes."""

    def __init__(self, roots: Iterable[Stem], glosses: Mapping[str, str]) -> None:
        self._parts: dict[str, list[Part]] = defaultdict(list)
        self._known: dict[str, list[Reading]] = {}
        for root in roots:
            self._parts[root.text].append(_root(root))
        for affix in _affixes():
            words = (affix.text + ending for ending in ("", "o", "a", "i")[affix.role is Role.SUFFIX :])
            self._parts[affix.text].append(affix._replace(base=next(filter(glosses.get, words), None)))

    def read(self, text: str, ending: str = "") -> Reading | None:
        """Return the cheapest reading of a word that has lost its ending. An i favours a verb's reading."""
        readings = self._readings(text)
        best = _cheapest(readings)
        verb = _cheapest(each for each in readings if each.kind in Kind.VERB) if ending == "i" else None
        return verb if verb and best and verb.cost < best.cost + _MISFIT else best

    def read_with(self, text: str, piece: str, at: int) -> Reading | None:
        """Return the cheapest reading that has the root `piece` in that place."""
        starts: Iterable[Reading | None] = self._readings(text[:at]) if at else [None]
        roots = [part for part in self._parts.get(piece, ()) if part.role is Role.ROOT]
        reached = {at + len(piece): [_joined(before, root) for before in starts for root in roots]}
        for end in range(at + len(piece) + 1, len(text) + 1):
            reached[end] = [
                _joined(before, part)
                for cut, readings in reached.items()
                for part in self._parts.get(text[cut:end], ())
                for before in filter(None, readings)
            ]
        return _cheapest(filter(None, reached[len(text)]))

    def _readings(self, text: str) -> list[Reading]:
        """Keep the cheapest for each way of ending, since that is all that the next part sees."""
        if text not in self._known:
            best: dict[tuple[Role, Kind], Reading] = {}
            for reading in self._every_reading(text):
                end = reading.parts[-1].role, reading.kind
                if end not in best or reading.cost < best[end].cost:
                    best[end] = reading
            self._known[text] = list(best.values())
        return self._known[text]

    def _every_reading(self, text: str) -> Iterator[Reading]:
        for cut in range(len(text)):
            for part in self._parts.get(text[cut:], ()):
                for before in self._readings(text[:cut]) if cut else [None]:
                    if reading := _joined(before, part):
                        yield reading


def _root(stem: Stem) -> Part:
    """A short root turns up inside other words by chance, so a rare one is seldom the right reading."""
    chance = {2: 2 + stem.rarity, 3: stem.rarity // 2}.get(len(stem.text), 0)
    return Part(stem.text, Role.ROOT, 3 + stem.rarity + chance, stem.kind, base=stem.base)


def _affixes() -> Iterator[Part]:
    for texts, follows, kind in _SUFFIXES:
        for text in texts.split():
            yield Part(text, Role.SUFFIX, _AFFIX + 2 * (text in _SELDOM), kind, follows)
    yield from (Part(text, Role.PREFIX, _AFFIX) for text in grammar.PREFIXES)
    yield from (Part(text, Role.PREFIX, 2 * _AFFIX) for text in (*grammar.QUALIFIERS, *grammar.cardinals()))
    yield from (Part(text, Role.LINK, cost) for text, cost in _LINKS.items())


def _cheapest(readings: Iterable[Reading]) -> Reading | None:
    return min(filter(_is_whole, readings), key=lambda reading: reading.cost, default=None)


def _joined(before: Reading | None, part: Part) -> Reading | None:
    return _followed(before, part) if before else _begun(part)


def _begun(part: Part) -> Reading | None:
    """A suffix may serve as a root: etaĵo, ilaro."""
    if part.role is Role.LINK or part.text in (*PARTICIPLES, "esk", "oz"):
        return None
    if part.role is Role.SUFFIX:
        return Reading(part.cost + _MISFIT, (part,), part.kind or Kind.ADJECTIVE)
    return Reading(part.cost, (part,), part.kind or Kind.ADVERB)


def _followed(before: Reading, part: Part) -> Reading | None:
    last = before.parts[-1]
    cost, kind, misfit = before.cost + part.cost, part.kind or before.kind, False
    match last.role, part.role:
        case _ if part.text == last.text and part.role is not Role.ROOT:
            return None
        case Role.PREFIX, Role.PREFIX:
            cost += 1
        case Role.PREFIX, Role.ROOT:
            if kind is Kind.INTRANSITIVE and last.text in grammar.GIVE_AN_OBJECT:
                kind = Kind.TRANSITIVE
        case Role.ROOT | Role.SUFFIX | Role.LINK, Role.ROOT:
            cost += _JOIN
        case Role.ROOT | Role.SUFFIX | Role.PREFIX, Role.SUFFIX:
            if part.text == "in" and last.text in PARTICIPLES:
                kind = Kind.PERSON
            else:
                misfit = before.kind not in part.follows
        case Role.ROOT | Role.SUFFIX, Role.LINK:
            pass
        case Role.ROOT | Role.SUFFIX | Role.LINK, Role.PREFIX:
            cost, kind, misfit = cost + _JOIN, Kind.ADVERB, True
        case _:
            return None
    return Reading(cost + _MISFIT * misfit, (*before.parts, part), kind, before.misfits + misfit)


def _is_whole(reading: Reading) -> bool:
    """A stem ends in a root or a suffix, unless it is made of particles alone: supre, malpli."""
    last = reading.parts[-1].role
    return last in (Role.ROOT, Role.SUFFIX) or all(part.role is Role.PREFIX for part in reading.parts)
