"""A program knows the kinds of notice of its own release, so later kinds go only to those that ask."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from projections.notices import FIRST_KINDS, KINDS, NoticeKind

KindsAsked = Annotated[
    Literal["first", "all"],
    Meta(description="The kinds of notice that the first release had, or all, those still to come included"),
]


class KnownKinds(Struct, frozen=True):
    kinds: KindsAsked = "first"


def kinds_for(asked: KindsAsked) -> tuple[NoticeKind, ...]:
    return KINDS if asked == "all" else FIRST_KINDS
