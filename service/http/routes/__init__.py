"""The routes, a module for each topic. They only translate: the work is done by features."""

import importlib
import pkgutil
from functools import cache

from service.http.routing import Routes


@cache
def topics() -> tuple[Routes, ...]:
    """The `ROUTES` of every module in this folder."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return tuple(importlib.import_module(f"{__name__}.{name}").ROUTES for name in names)
