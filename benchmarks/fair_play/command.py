"""The command line of the fair-play measurement, and the tables that it prints."""

from pathlib import Path

import click
import msgspec

from benchmarks.fair_play.samples import CALIBRATION, CHECK, HONEST_LEVELS, PLANTED, REFERENCE, Samples
from benchmarks.fair_play.trial import POWER, Measure, Outcome, Passed, Threshold, set_apart
from games.rulesets import RULESETS
from projections.bots.levels import LEVELS
from projections.fair_play import reference
from projections.fair_play.figures import best_share, deviation, figures, wilson
from projections.fair_play.reference import BotFigures, Reference
from projections.fair_play.tally import total

MEASURES: dict[str, Measure] = {
    "helped": best_share,
    "peeking": deviation,
}  # what each cheat is looked for by
REFERENCE_GAMES = 60


@click.command("fair-play")
@click.option("--ruleset", type=click.Choice(list(RULESETS)), default="vortludo", show_default=True)
@click.option(
    "--games",
    type=click.IntRange(90),
    default=1800,
    show_default=True,
    help="To fix the thresholds. Twice as many check them, and each cheat plays a sixth as many.",
)
@click.option(
    "--keep",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="A file that keeps each game's counts. Delete it when the bots or the counting change.",
)
@click.option(
    "--reference", "of_bots", is_flag=True, help="Only measure the figures that arbiters see for bots."
)
def fair_play(ruleset: str, games: int, keep: Path | None, of_bots: bool) -> None:
    """Find how many games it takes to set a cheat apart from honest bots."""
    samples = Samples(keep)
    if of_bots:
        measured = [measure_bots(samples, name) for name in RULESETS]
        reference.FILE.write_bytes(msgspec.json.format(msgspec.json.encode(measured)) + b"\n")
        click.echo(f"Wrote {reference.FILE}")
    else:
        _try_cheats(samples, ruleset, games)


def measure_bots(samples: Samples, ruleset: str) -> Reference:
    bots = [
        BotFigures(
            level,
            figures(samples.against_honest(ruleset, REFERENCE, REFERENCE_GAMES, level), REFERENCE_GAMES),
        )
        for level in LEVELS
    ]
    return Reference(ruleset, RULESETS[ruleset].profile.dictionary, bots)


def _try_cheats(samples: Samples, ruleset: str, games: int) -> None:
    known, fresh = samples.honest(ruleset, CALIBRATION, games), samples.honest(ruleset, CHECK, 2 * games)
    for level in HONEST_LEVELS:
        whole = total(fresh[level])
        click.echo(
            f"Honest level {level}: {best_share(whole):.1%} best plays, "
            f"{whole.hits} hidden bonuses where chance gives {whole.expected:.0f} ({deviation(whole):+.1f})"
        )
    hides_bonuses = any(total(level).variance for level in known.values())
    click.echo("cheat    level  against    games  threshold   power  fresh honest players who pass")
    for cheat, measure in MEASURES.items():
        if measure is deviation and not hides_bonuses:
            click.echo(f"{cheat:8} has no hidden bonuses to see")
            continue
        pooled = Threshold(measure, [known[level] for level in HONEST_LEVELS])
        for level in HONEST_LEVELS:
            planted = samples.against_honest(ruleset, PLANTED, games // 6, level, cheat)
            among_all = set_apart(pooled, planted, [fresh[each] for each in HONEST_LEVELS])
            among_equals = set_apart(Threshold(measure, [known[level]]), planted, [fresh[level]])
            click.echo(f"{cheat:8} {level:5}  all levels {_row(among_all)}")
            click.echo(f"{cheat:8} {level:5}  its level  {_row(among_equals)}")


def _row(outcome: Outcome) -> str:
    games = str(outcome.games) if outcome.power >= POWER else f">{outcome.games}"
    honest = Passed(sum(level.count for level in outcome.honest), sum(level.of for level in outcome.honest))
    low, high = wilson(honest.count / honest.of, honest.of)
    by_level = " + ".join(str(level.count) for level in outcome.honest)
    passed = f"{by_level} of {honest.of}: {honest.count / honest.of:.2%} ({low:.2%} to {high:.2%})"
    return f"{games:>5}  {outcome.threshold:9.3f}  {outcome.power:6.1%}  {passed}"
