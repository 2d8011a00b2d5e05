"""`python -m benchmarks.fuzz TARGET`: runs atheris on one parser, until a finding or the time is up."""

import importlib
import sys
import tempfile
from pathlib import Path

import click

PACKAGES = ["service", "projections", "games", "events", "dictionaries"]
SECONDS_AN_INPUT = 20
MEGABYTES = 1500


@click.command()
@click.argument("name", metavar="TARGET")
@click.option("--seconds", default=60, show_default=True, type=click.IntRange(min=1))
@click.option("--seed", default=1, show_default=True, type=click.IntRange(min=1))
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="For inputs and findings.")
def fuzz(name: str, seconds: int, seed: int, keep: Path | None) -> None:
    """Fuzz one parser. A traceback, a hang or a flood of memory ends the run, and its input is saved."""
    try:
        atheris = importlib.import_module("atheris")
    except ImportError:
        raise click.UsageError("Install atheris: .venv/bin/pip install -r requirements/fuzz.txt") from None
    with atheris.instrument_imports(include=PACKAGES):
        from benchmarks.fuzz.targets import TARGETS
    if name not in TARGETS:
        raise click.UsageError(f"Choose a TARGET from: {', '.join(TARGETS)}.")
    target = TARGETS[name]
    folder = keep or Path(tempfile.mkdtemp(prefix=f"vortejo-fuzz-{name}-"))
    (inputs := folder / "inputs").mkdir(parents=True, exist_ok=True)
    for sample in target.samples():
        (inputs / sample.name).write_bytes(sample.read_bytes())
        target.read(sample.read_bytes())  # Loading a dictionary is slow, and must not count as a hang.
    flags = {
        "max_total_time": seconds,
        "seed": seed,
        "timeout": SECONDS_AN_INPUT,
        "rss_limit_mb": MEGABYTES,
        "max_len": 2 * max(2048, *(sample.stat().st_size for sample in target.samples())),
        "artifact_prefix": f"{folder}/",
        "verbosity": 0,
        "print_final_stats": 1,
    }
    arguments = [sys.argv[0], str(inputs), *(f"-{flag}={value}" for flag, value in flags.items())]

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        edited: bytes = target.edit(data, seed) or atheris.Mutate(data, most)
        return edited[:most]

    atheris.Setup(arguments, target.read, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    fuzz(prog_name="python -m benchmarks.fuzz")
