"""How a long list is asked for, and cut into pages."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct

Item = TypeVar("Item")

Position: TypeAlias = Annotated[int, Meta(ge=0, lt=2**62)]
After: TypeAlias = Annotated[Position | None, Meta(description="A page's `next`")]


class Paging(Struct, frozen=True):
    after: After = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 50


def cut(found: Sequence[Item], limit: int, position: Callable[[Item], int]) -> tuple[list[Item], str | None]:
    """A page and its `next`. Fetch one more than the limit, so that the last page is known to be the last."""
    shown = list(found[:limit])
    return shown, str(position(shown[-1])) if len(found) > limit else None
