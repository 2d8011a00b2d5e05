"""Lists the endings of Esperanto, and the forms that a word takes by them."""

NOUN_ENDINGS = ("o", "oj", "on", "ojn")
ADJECTIVE_ENDINGS = ("a", "aj", "an", "ajn", "e")
VERB_ENDINGS = ("i", "as", "is", "os", "us", "u")
NOMINAL_ENDINGS = NOUN_ENDINGS + ADJECTIVE_ENDINGS
ACTIVE_ENDINGS = tuple(tense + ending for tense in ("ant", "int", "ont") for ending in NOMINAL_ENDINGS)
PASSIVE_ENDINGS = tuple(tense + ending for tense in ("at", "it", "ot") for ending in NOMINAL_ENDINGS)

_WITHOUT_ENDING = {"ili", "oni", "pli", "pri", "pro", "tra", "tri", "tro"}


def forms_of(word: str, *, transitive: bool = True) -> tuple[str, ...]:
    """Return a word in lower case and its inflections. Only -o, -oj, -a and -i are taken as endings."""
    stem, endings = word[:-1], {"o": NOUN_ENDINGS, "a": ADJECTIVE_ENDINGS}.get(word[-1], ())
    if word.endswith("oj"):
        stem, endings = word[:-2], ("oj", "ojn")
    elif word.endswith("i"):
        has_passive = transitive and not word.endswith("iĝi")
        endings = VERB_ENDINGS + ACTIVE_ENDINGS + (PASSIVE_ENDINGS if has_passive else ())
    if len(word) <= 2 or word in _WITHOUT_ENDING:
        endings = ()
    return tuple(stem + ending for ending in endings) or (word,)
