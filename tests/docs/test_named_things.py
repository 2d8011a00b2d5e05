"""The topics and example words that the docs and the terminal's hints name are as the product has them."""

import re
from pathlib import Path

import pytest

from dictionaries.shipped import shipped
from service.terminal.typed import NotUnderstood, read_line

DOCS = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))


async def test_each_topic_that_a_page_sends_its_reader_to_is_in_the_reference(server):
    paths = (await server.get("/openapi.json", root=""))["paths"]
    topics = {route["tags"][0] for methods in paths.values() for route in methods.values()}
    sentences = re.findall(r"`/reference`\s+has\s+the\s+routes[^.]+", DOCS)
    named = set(re.findall(r"\*(\w+)\*", "".join(sentences)))
    assert named
    assert named - topics == set()


@pytest.mark.parametrize("verb", ["ask", "allow", "decline"])
def test_a_word_that_is_asked_for_in_an_example_is_not_in_the_list(verb):
    esperanto = shipped("eo")
    with pytest.raises(NotUnderstood) as hint:
        read_line(verb, esperanto.alphabet)
    (hinted,) = re.findall(rf": {verb} (\w+)", str(hint.value))
    words = {hinted, *re.findall(rf"`{verb} (\w+)`", DOCS)}
    assert [word for word in words if esperanto.look_up(word).valid] == []
