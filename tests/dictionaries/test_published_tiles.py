"""Tile files in the layouts of other programs. The texts are our own."""

import json

import pytest

from dictionaries.tile_file import BadTileFile, read_tiles

# The count and the value differ in every row, and the small x could pass for a sign of multiplication.
TILES = [("A", 9, 1), ("Ä", 4, 6), ("X", 1, 8), ("?", 2, 0)]
BAG = [{"letter": letter, "score": value, "count": count} for letter, count, value in TILES[:-1]]
BLANKS = {"score": 0, "count": 2}

TABLES = {
    "Quackle": "A\ta\t1\t9\t1\nÄ\tä\t6\t4\t1\nX\tx\t8\t1\t0\nblank\t0\t2\n",
    "Macondo": "?,2,0,0\nA,9,1,1\nÄ,4,6,1\nX,1,8,0",
    "MAGPIE": "?,?,2,0,0\nA,a,9,1,1\nÄ,ä,4,6,1\nX,x,1,8,0",
    "wolges": "?\t?\t2\t0\t0\t0\t0\nA\ta\t9\t1\t1\t0\t0\nÄ\tä\t4\t6\t1\t1 AE\t1 ae\nX\tx\t1\t8\t0\t0\t0\n",
}
HEADERS = {
    "Quackle": "char blank score count vowel",
    "Macondo": "letter quantity value vowel",
    "MAGPIE": "letter lowercase count score vowel",
}


def tiles_in(text):
    return [(kind.letter, kind.count, kind.value) for kind in read_tiles(text).tiles]


def saved_with(separator, text):
    return text.replace("\t", separator).replace(",", separator)


@pytest.mark.parametrize("program", TABLES)
@pytest.mark.parametrize("separator", ["\t", ",", ";", " "])
def test_a_table_is_known_by_its_shape_whatever_its_separator_and_order(program, separator):
    text = saved_with(separator, TABLES[program])
    for saved in (text, "\n".join(sorted(text.split("\n"), reverse=True)), f"My set\n# of tiles\n{text}"):
        assert tiles_in(saved) == TILES
        assert program in read_tiles(saved).remarks[0]


@pytest.mark.parametrize("program", HEADERS)
@pytest.mark.parametrize("separator", ["\t", ",", " "])
@pytest.mark.parametrize("mark", ["", "#"])
def test_a_header_may_be_added(program, separator, mark):
    header = mark + HEADERS[program].replace(" ", separator)
    assert tiles_in(f"{header}\n{saved_with(separator, TABLES[program])}") == TILES


@pytest.mark.parametrize(
    "text",
    [
        "blank 0 2\n#ch bl sc co\nA\t[A]\t1\t9\t0\nÄ\t[Ä]\t6\t4\t0\n#Q\tq\t9\t1\t0\nX\t[X]\t8\t1\t0\n",
        "A;a;1,0;9,0;1,0\nÄ;ä;6,0;4,0;1,0\nX;x;8,0;1,0;0,0\nblank;0,0;2,0;;\n",
        "?,?,2,0,0,？,？\nA,a,9,1,1,Ａ,ａ\nÄ,ä,4,6,1\nX,x,1,8,0,Ｘ,ｘ\n",
        "?,2,0,0\nA,9,1,1\nÄ,4,6,10\nX,1,8,0\n",
        "letter,vowel,count,value\n?,0,2,0\nA,1,9,1\nÄ,1,4,6\nX,0,1,8\n",
        "# letter value count vowel\n? 0 2 0\nA 1 9 1\nÄ 6 4 1\nX 8 1 0\n",
        json.dumps({"layout": ["M_", "_T"], "bonuses": {"7": 50}, "bag": [BLANKS, *BAG]}, indent=1),
        json.dumps([*BAG, {"letter": " ", "isBlank": True, "count": 2}]),
        "// Our set\n" + json.dumps({"bag": [*BAG, {"letter": None, "score": "0", "count": 2.0}]}),
    ],
)
def test_other_forms_give_the_same_tiles(text):
    assert tiles_in(text) == TILES


def test_a_blank_with_no_count_is_not_dealt_and_that_is_remarked():
    text = json.dumps({"bag": [{"score": 0}, *BAG]}, indent=1)
    assert tiles_in(text) == TILES[:-1]
    assert "blank in line 3 has no count" in read_tiles(text).remarks[1]


def edition(*tiles):
    return '{"bag": [\n' + ",\n".join(map(json.dumps, [*BAG, *tiles])) + "\n]}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A a 1 9 1\nX x 8 5 0\n", "no line for the blank.*Add a header"),
        ("?,?,2,0\nA,a,14,1\n", "line 1.*given twice.*Add a header"),
        (TABLES["MAGPIE"] + "\nC,c,,3,0", "line 5.*missing.*MAGPIE"),
        (TABLES["Macondo"] + "\nC,two,3,0", "line 5.*not a number.*Macondo"),
        (TABLES["Macondo"] + "\n[CH],1,5,0", "line 5.*“CH”.*tiles of two letters are not supported"),
        (TABLES["MAGPIE"] + "\nL·L,l·l,1,10,0", "tiles of two letters"),
        (TABLES["MAGPIE"].replace("2,0,0", "2,5,0"), "a blank that scores"),
        (TABLES["Quackle"] + "* _ 0 4 0", "not Quackle's blank"),
        (TABLES["Quackle"] + "|ᅱ|\t[ᅱ]\t10\t1\t0", "one capital and one small form"),
        (edition({"letter": "NY", "score": 1, "count": 1}), "line 5.*tiles of two letters"),
        (edition({"letter": "\u200eא\u200e", "score": 1, "count": 1}), "one capital and one small form"),
        (edition({"letter": "'", "score": 1, "count": 1}), "only letters and blanks"),
        (edition(BAG[0]), "line 5.*already given in line 2"),
        (edition({"letter": "B", "score": 1}), "count is missing"),
        (edition({"letter": "B", "score": 1, "points": 2, "count": 1}), "each once"),
        (edition({}), "each once"),
        (edition({"letter": "B", "score": True, "count": 1}), "value must be a whole number"),
        (edition().replace("9", "nine"), "malformed in line 2"),
        (edition()[:-9], "cut off"),
        ('{"bag": ' + "[" * 20_000, "nested too deeply|cut off"),
        ('{"bag": "English", "layout": []}', 'no "bag" that lists tiles'),
        ('["English", "Dansk"]', 'no "bag" that lists tiles'),
        ('define(() => ({ bag: [{ letter: "A", score: 1, count: 14 }] }));', "JavaScript"),
    ],
    ids=lambda value: value[-30:],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadTileFile, match=cause):
        read_tiles(text)
