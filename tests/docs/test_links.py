"""Every relative link, picture and anchor in the README and docs/ leads somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = sorted(ROOT.glob("docs/**/*.md"))


def rendered(page):
    return MarkdownIt().enable("table").render(page.read_text())


def links(page):
    """Code is escaped when it is rendered, so an example of a link is not taken for one."""
    addresses = re.findall(r'<(?:a|img)\b[^>]*? (?:href|src)="([^"]*)"', rendered(page))
    return [address for address in addresses if not urlsplit(address).scheme]


def anchors(page):
    """As GitHub makes them from headings: a repeated one gets -1, -2 and so on."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", rendered(page))
    slugs = [re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return {f"{slug}-{count}" if count else slug for slug in slugs for count in range(slugs.count(slug))}


def resolves(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or (target.suffix == ".md" and anchor in anchors(target)))


def broken(page):
    return [link for link in links(page) if not resolves(page, link)]


def test_no_link_is_broken():
    assert [f"{page.name}: {link}" for page in [README, *PAGES] for link in broken(page)] == []


def test_the_readme_links_to_every_page():
    assert PAGES
    assert {page.relative_to(ROOT).as_posix() for page in PAGES} - set(links(README)) == set()


def test_broken_links_are_told_from_sound_ones(tmp_path):
    (tmp_path / "other.md").write_text("# A club's `key`\n## Twice\n## Twice\n```sh\n# comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Here\n"
        "[a](#here) [b](other.md#a-clubs-key) [c](other.md#twice-1) [d](https://example.org) `[e](code.md)`\n"
        "[f](#there) [over two\nlines](gone.md) [g](other.md#comment) [h](other.md#twice-2)\n\n"
        "| In a table |\n|---|\n| [i](other.md#here) |\n\n"
        '<img width="1" src="gone.png">\n'
    )
    assert broken(page) == [
        "#there",
        "gone.md",
        "other.md#comment",
        "other.md#twice-2",
        "other.md#here",
        "gone.png",
    ]
