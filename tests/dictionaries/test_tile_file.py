import pytest

from dictionaries.tile_file import BadTileFile, read_tiles
from dictionaries.tiles import TileKind

TILES = (
    TileKind("A", "A", 1, 9),
    TileKind("Ĉ", "Ĉ", 4, 3),
    TileKind("X", "X", 8, 1),
    TileKind("?", "?", 0, 2),
)

LAYOUTS = {
    "plain": "A 9 1\nĈ 3 4\nX 1 8\n? 2 0\n",
    "any case and order": "? 2 0\nx 1 8\nĉ 3 4\na 9 1",
    "mixed separators": "A,9,1\nĈ;3;4\nX\t\t1\t8\n?, 2 0\n",
    "quotes": '"A","9","1"\n"Ĉ","3","4"\n"X","1","8"\n"?","2","0"\n',
    "notes and total": "A set of 15 tiles\n# vowels\nA 9 1 # many\n\nĈ 3 4\nX 1 8\n? 2 0\nTotal 15\n",
    "title with numbers": "Club tiles 2024 version 2\nA 9 1\nĈ 3 4\nX 1 8\n? 2 0\n",
    "header": "letter count value\nA 9 1\nĈ 3 4\nX 1 8\n? 2 0\n",
    "header in a comment": "# letter value count\nA 1 9\nĈ 4 3\nX 8 1\n? 0 2\n",
    "another order": "Points;Tile;Number of tiles\n1;A;9\n4;Ĉ;3\n8;X;1\n0;blank;2\n",
    "other columns": ",Letter,Vowel,Qty,Score,\n0,A,yes,9,1,\n1,Ĉ,no,3,4,\n2,X,no,1,8,\n3,,,2,0,\n",
    "header in Esperanto": "litero\tpoentoj\tkvanto\nA\t\t1\t9\nCx\t4\t3\nX\t8\t1\nĵokero\t0\t2\n",
    "a table in Markdown": "| Letter | Value | Tiles |\n|---|---|---|\n|A|1|9|\n|Ĉ|4|3|\n|X|8|1|\n|_|0|2|\n",
    "a note with another separator": "letter,count,value,note\nA,9,1,many; cheap\nĈ,3,4,\nX,1,8,\n?,2,0,\n",
    "decimals": "A;9,0;1,0\nĈ;3.0;4.00\nX;1;8E+00\n;2;0\n",
    "units": "A: 9x 1pt\nC^ x3 (4 points)\nX ×1 8\n* = 2 - 0\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_tiles(layout):
    read = read_tiles(LAYOUTS[layout])
    assert (read.alphabet, read.tiles) == (("A", "Ĉ", "X"), TILES)


def test_facings():
    read = read_tiles("H 2 1 both\nE 4 1 Down\nE-up 5 1\n")
    assert read.alphabet == ("E", "H")
    assert read.tiles == (
        TileKind("E-up", "E", 1, 5, "up"),
        TileKind("E-down", "E", 1, 4, "down"),
        TileKind("H-either", "H", 1, 2, "either"),
    )


def test_a_letter_without_tiles_needs_a_blank():
    assert read_tiles("A 14 1\nK 0 5\n? 1 0").alphabet == ("A", "K")
    assert read_tiles("A 14 1\nK 0 5").alphabet == ("A",)


def test_the_largest_alphabet():
    letters = [chr(code) for code in (*range(0x410, 0x430), *range(0x531, 0x551))]
    assert len(read_tiles("".join(f"{letter} 1 1\n" for letter in letters[:63])).alphabet) == 63
    with pytest.raises(BadTileFile, match="64 letters, and the limit is 63"):
        read_tiles("".join(f"{letter} 1 1\n" for letter in letters))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no letters"),
        ("cat\ndog\n", "no letters"),
        ("A 13 1", "13 tiles, too few for two racks of 7"),
        ("A 3 1 up", "3 tiles, too few for two racks of 2"),
        ("A 300 1\nB 201 1", "501 tiles, and the limit is 500"),
        ("A 14 1\n\na 2 1", "line 3.*already given in line 1"),
        ("A 14\nB 2 3", "line 1.*value is missing"),
        ("A nine 1\nB 14 3", "line 1.*count must be a whole number"),
        ("A 14 1\nB 2 1.5", "line 2.*value must be a whole number"),
        ("A 14 1\nB -2 1", "line 2.*count must be a whole number"),
        ("A 14 1\nB 2 101", "from 0 to 100"),
        ("A 1 14\n? 0 2", "line 2.*add a header"),
        ("Stein,Zahl,Preis\nA,14,1", "line 1.*name the columns"),
        ("letter,count,value,points\nA,14,1,1", "each once"),
        ("A,14,1,1", "not a facing"),
        ("A 9 1 B 2 3", "one tile a line"),
        ("A 14 1 up\nB 2 3", "line 2.*every tile or for none"),
        ("A 14 1 up\n? 2 0 up", "without blanks"),
        ("CH 1 5\nA 14 1", "line 1.*one letter"),
        ("9 A 1", "not a letter"),
        ("A 14 1\n¹ 1 5", "UTF-8"),
        ("A 14 1\n\x1b 1 5", r"“\\x1b” is not a letter"),
        *((f"A 14 1\n{letter} 1 5", "one capital and one small form") for letter in "ßẞıİΣςא"),
    ],
)
def test_refusals_name_the_line_and_cause(text, cause):
    with pytest.raises(BadTileFile, match=cause):
        read_tiles(text)
