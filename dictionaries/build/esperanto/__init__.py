"""Builds `eo`, the Esperanto dictionary."""

from dictionaries.build.esperanto.recipe import esperanto

RECIPES = {"eo": esperanto}
