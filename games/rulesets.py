"""The one list of the rulesets that this release can play and verify."""

from games.crossword.classic import CLASSIC
from games.crossword.vortludo import VORTLUDO
from games.refusals import UnknownRuleset, UnknownRulesVersion
from games.ruleset import Ruleset
from games.state import Game
from games.triwordz.rules import TRIWORDZ

_RELEASED: tuple[Ruleset, ...] = (VORTLUDO, TRIWORDZ, CLASSIC)  # each name's versions, oldest first

VERSIONS = {(rules.profile.name, rules.profile.version): rules for rules in _RELEASED}
RULESETS = {rules.profile.name: rules for rules in _RELEASED}


def ruleset(name: str, version: int | None = None) -> Ruleset:
    """A ruleset by name, in its latest version by default."""
    if name not in RULESETS:
        raise UnknownRuleset(name=name, choices=", ".join(RULESETS))
    if version is None:
        return RULESETS[name]
    if (name, version) not in VERSIONS:
        raise UnknownRulesVersion(name=name, version=version)
    return VERSIONS[name, version]


def rules_of(game: Game) -> Ruleset:
    return ruleset(game.terms.ruleset, game.terms.rules)
