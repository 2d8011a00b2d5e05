"""Writes a page's preview into its document, as Open Graph and Twitter card tags."""

import re
from html import escape
from urllib.parse import urlencode

from service.notices.catalogues import ENGLISH
from service.sharing.pictures import HEIGHT, WIDTH
from service.sharing.previews import SITE_NAME, Preview

_GENERAL = re.compile(r'<title>.*</title>\n<meta name="description".*>')


def with_preview(document: str, preview: Preview, origin: str, language: str) -> str:
    def address(path: str, **query: str | int) -> str:
        query["lang"] = "" if language == ENGLISH else language
        given = urlencode({name: value for name, value in query.items() if value != ""})
        return origin + path + (given and f"?{given}")

    picture = address(preview.picture_path, **preview.picture_query, v=preview.shows)
    open_graph = {
        "type": "website",
        "site_name": SITE_NAME,
        "title": preview.title,
        "description": preview.description,
        "url": preview.path and address(preview.path, **preview.query),
        "image": picture,
        "image:type": "image/png",
        "image:width": str(WIDTH),
        "image:height": str(HEIGHT),
        "image:alt": preview.description,
    }
    named = {
        "description": preview.description,
        "twitter:card": "summary_large_image",
        "twitter:title": preview.title,
        "twitter:description": preview.description,
        "twitter:image": picture,
    }
    title = preview.title if preview.title == SITE_NAME else f"{preview.title} · {SITE_NAME}"
    tags = [
        f"<title>{escape(title)}</title>",
        *(f'<meta name="{name}" content="{escape(text)}">' for name, text in named.items()),
        *(
            f'<meta property="og:{name}" content="{escape(text)}">'
            for name, text in open_graph.items()
            if text
        ),
    ]
    return _GENERAL.sub(lambda _: "\n".join(tags), document, count=1)
