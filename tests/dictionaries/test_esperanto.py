"""The Esperanto dictionary follows the grammar, and the recipe's rules give what they say."""

import pytest

from benchmarks.esperanto import made_up_words
from dictionaries.build.esperanto.affixes import derive
from dictionaries.build.esperanto.freedict import is_name
from dictionaries.build.esperanto.recipe import EARLIER_LISTS
from dictionaries.build.esperanto.stems import Kind, Stem
from dictionaries.shipped import shipped, shipped_words

EO = shipped("eo")
RELEASED = shipped_words(EARLIER_LISTS[0])

WORDS = {
    "bare roots": "dom hund vid bel ĉeval am ir",
    "roots that only FreeDict has": "pic eŭr hektar klon",
    "suffixes as roots": "ado eto ani umas",
    "looks": "bluokula longakruraj helverdan grizblua",
    "directions": "surstraten enliten reen pluen disen",
    "endings": "domojn belaj bele vidu vidus hunda belas hejmen teren",
    "participles": "vidanta vidintojn vidonte vidataj vidita vidota irinte pensita",
    "one affix": "hundido domego malbela belulo vidinda ekkuri relegi sendoma gefratoj",
    "two affixes": "servantino malbeleco nevidebla plibeligi kuiristino malriĉulino",
    "prepositional prefixes": "deflugis alkuris trarigardi eniritaj transsalti ĉirkaŭpreni",
    "numerals": "dudek dekunua dudektria kvarono triope duobligi kvinjara",
    "compounds": "novjaro vaporŝipo flughavenoj ĉiutage ĝojplene",
    "everyday compounds": "kaftaso pomkuko marakvo grandurbo fiŝsupo tetasojn pirsuko florvazo akvoglaso",
    "plain derivations": "sablujo etaĵo ineto idaro fratinjo filĉjo faritas fumata",
    "modern words": "mojosa apo apojn blogisto emoĝio guglis podkasto",
    "months and feasts": "majo junio kristnasko pasko",
    "from names": "ĝeneva kristano parizano eŭropa franco esperantisto januaro",
    "letter names": "bo ĉo ŭo ĥojn",
    "pronouns": "min cin ŝiajn siaj ilin onia",
}
NOT_WORDS = {
    "names": "parizo eŭropo kristo usono finlando zamenhof pakistano",
    "abbreviations": "ktp km ekz piv akk",
    "endings on particles": "prias tioj ankoraŭas jamen laj ahe pre",
    "mechanical junk": "iau huu uju odu malmalbona patrinino rehundo",
    "opposites of things": "malkato malovo malova malneĝi malhundo maldomoj maltablo malakvo",
    "particles as verbs": "sedas kaji tuju tujis kajus hieraŭas preskaŭis kvaras",
    "a foreign stem": "ĉji",
    "the scanner's slips and other languages": "ankorai mangado sinjoroi avantajo kelkaju",
    "passives without an object": "estita fartata",
    "bare derived stems": "malbel hundid vaporŝip ĥirurgiist",
    "lost accents": "cevalo ankau gardeno",
    "too short or too long": "a o malplirapidiĝadis",
}


@pytest.mark.parametrize("kind", WORDS)
def test_words(kind):
    assert [word for word in WORDS[kind].split() if word not in EO.words] == []


@pytest.mark.parametrize("kind", NOT_WORDS)
def test_not_words(kind):
    assert [word for word in NOT_WORDS[kind].split() if word in EO.words] == []


def test_the_whole_table_of_correlatives():
    ends = [
        "u",
        "uj",
        "un",
        "ujn",
        "a",
        "aj",
        "an",
        "ajn",
        "o",
        "on",
        "e",
        "en",
        "am",
        "al",
        "el",
        "om",
        "es",
    ]
    table = [start + end for start in ("i", "ki", "ti", "ĉi", "neni") for end in ends]
    assert [word for word in table if word not in EO.words or not EO.gloss(word)] == []


def test_the_two_letter_words_are_those_that_were_reviewed():
    reviewed = """
        ad ag aj al am an ar as av aĉ aĝ aĥ aĵ aŭ ba bo bu ci co da de di do du eb ec eg ej ek el em en er et
        eĉ eĝ eĥ fe fi fo fu ge go ha he ho hu ia id ie ig il in io ir iu iĝ ja je jo ju ke ko ku la li lo lu
        mi mo ne ni no nu od oj ok ol om on op or ov pi po re ri ro ru se si so te to uf uj ul um ur uz ve vi
        vo ze zo ĉe ĉi ĉo ĉu ĝi ĝo ĝu ĥo ĵo ŝi ŝo ŝu ŭo
    """
    pairs = [first + second for first in EO.words.letters for second in EO.words.letters]
    assert [pair for pair in pairs if pair in EO.words] == reviewed.split()


def test_few_made_up_words_pass():
    assert sum(word in EO.words for word in made_up_words(20_000, [2, 3])) <= 200


def test_the_published_tile_set():
    assert [kind.id for kind in EO.tiles] == [*"ABCĈDEFGĜHĤIJĴKLMNOPRSŜTUŬVZ?"]
    assert sum(kind.count for kind in EO.tiles) == 100
    points = 1 * 62 + 2 * 17 + 3 * 8 + 4 * 6 + 5 * 1 + 8 * 2 + 10 * 2
    assert sum(kind.count * kind.value for kind in EO.tiles) == points


@pytest.mark.parametrize(
    ("word", "gloss"),
    [
        ("hundojn", "dog, hound"),
        ("hund", "from hundo: dog, hound"),
        ("amas", "love, cherish"),
        ("ekkantetis", "from kanti: sing"),
        ("tomata", "from tomato: tomato"),
        ("min", "from mi: I"),
        ("hundoo", None),
        ("lu", "from lui: hire, rent"),
        ("ĝu", "from ĝui: delight in, enjoy, relish"),
        ("ŝu", "from ŝuo: shoe"),
        ("ru", "from rui: ret, steep"),
        ("las", "from lasi: allow, leave, let, release, quit"),
        ("liti", "from litio: lithium"),
        ("litas", "from lito: bed, couch"),
        ("esperanto", "1. Esperanto 2. one who hopes"),
        ("julio", "July"),
        ("minutojn", "minute [time]"),
        ("pomkukoj", "apple cake"),
        ("florvazo", "from floro (bloom, flower) and vazo (vase, vessel, container)"),
        ("ĝeneva", "from ĝenevo: Geneva"),
    ],
)
def test_a_form_has_the_gloss_of_its_base(word, gloss):
    assert EO.gloss(word) == gloss


@pytest.mark.parametrize(("root", "headword", "other"), [("salon", "salono", "salo"), ("bon", "bona", "bo")])
def test_a_bare_root_that_is_also_a_form_has_both_meanings(root, headword, other):
    assert EO.gloss(root) == f"from {headword}: {EO.gloss(headword)}; also from {other}: {EO.gloss(other)}"


def test_a_refusal_gives_its_reason_where_one_is_known():
    assert EO.look_up("Parizo").reason == "It is a name."
    assert EO.look_up("ktp").reason == "It is an abbreviation."
    assert EO.look_up("malovo").reason == "Mal- makes an opposite, and ovo has none."
    assert EO.look_up("sedas").reason == "The word sed makes no verb."


def test_bots_know_everyday_words_and_slurs():
    assert [EO.is_common(word) for word in ("domojn", "estas", "kaj", "dom", "vertago")] == [1, 1, 1, 0, 0]
    assert [EO.is_offensive(word) for word in ("negrinoj", "francaĉo", "negrava", "franco")] == [1, 1, 0, 0]
    assert "negrinoj" in EO.words


def test_obscenities_are_marked_and_their_lookalikes_are_not():
    obscene = "fiki fik forfikiĝu fekaĵojn merda kaco piĉleki pispoto pugtruo putinaĉo ĉurado onanis"
    innocent = "fiksi efika trafiko afekti fekunda pisto kapisto pugno akacio komputinta somerdomo"
    assert [word for word in f"{obscene} {innocent}".split() if EO.is_offensive(word)] == obscene.split()


def test_attested_words_are_those_in_use():
    in_use = "kaj hund hundojn vidus malbela kaftasoj mojosa reen florvazon farita ĉiutage"
    by_rule = "geĥanaj deaĝos residaĉe ekkantetis hundus vidotojn"
    assert [word for word in f"{in_use} {by_rule}".split() if EO.is_attested(word)] == in_use.split()
    assert [word for word in EO.notes.common if not EO.is_attested(word)] == []


def test_the_notes_cover_words_that_only_the_released_list_has():
    words = ["malkato", "geĥanaj", "armenaĉe"]
    assert [(word in RELEASED, word in EO.words) for word in words] == [(True, False)] * 3
    assert EO.notes.gloss("malkato") == "from kato: cat"
    assert EO.is_offensive("armenaĉe")


def test_a_rarer_stem_takes_fewer_affixes():
    def derived(rarity):
        return {stem.text for stem in derive(Stem("kant", Kind.TRANSITIVE, rarity, None), is_root=True)}

    assert derived(4) == {"kantad", "kantiĝ", "kantebl"}
    assert {"kantist", "kantistin", "rekant"} <= derived(3) < derived(1)


def test_an_affix_is_not_doubled():
    stem = Stem("malbon", Kind.ADJECTIVE, 3, None)
    texts = {further.text for further in derive(stem, is_root=False)}
    assert "malbonec" in texts
    assert "malmalbon" not in texts


def test_a_capital_in_the_gloss_does_not_always_make_a_name():
    glosses = {"finlando": "Finland", "germano": "German", "germana": "German", "budhano": "Buddhist"}
    assert [headword for headword in glosses if is_name(headword, glosses)] == ["finlando"]
