"""Lists the endings of Esperanto, and the forms that a word takes by them."""

NOUN_ENDINGS = ("o", "oj", "on", "ojn")
ADJECTIVE_ENDINGS = ("a", "aj", "an", "ajn", "e")
VERB_ENDINGS = ("i", "as", "is", "os", "us", "u")
NOMINAL_ENDINGS = NOUN_ENDINGS + ADJECTIVE_ENDINGS
ACTIVE_ENDINGS = tuple(tense + ending for tense in ("ant", "int", "ont") for ending in NOMINAL_ENDINGS)
PASSIVE_ENDINGS = tuple(tense + ending for tense in ("at", "it", "ot") for ending in NOMINAL_ENDINGS)
