"""A script that fills a folder with conda-forge packages, and prints the cause if it fails."""

import asyncio
import shutil
import signal
import sys
from pathlib import Path

import rattler


async def download(prefix: Path, packages: list[str]) -> None:
    cache = prefix / ".downloads"
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {len(records)} packages, {megabytes:.0f} MB.", file=sys.stderr)
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=sys.stderr.isatty())
    shutil.rmtree(cache)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        asyncio.run(download(Path(sys.argv[1]), sys.argv[2:]))
    except Exception as error:  # rattler's errors share no narrower class.
        print(error)
        sys.exit(1)
