"""Gets what the web client's tests need (`web.py test`), or lints and type-checks it (`web.py check`)."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from service.errors import Unusable
from service.postgres import conda_forge
from service.postgres.locks import locked

ROOT = Path(__file__).resolve().parent.parent
MODULES = ROOT / "node_modules"
API_TYPES = ROOT / "service" / "web" / "api.d.ts"
OLDEST_NODE = 20
HEADLESS_SHELL = "chromium-headless-shell"
CHECKS = (("biome", "check", "--error-on-warnings"), ("tsc",), ("tsc", "--project", "tsconfig.worker.json"))


def find_node() -> None:
    """Leaves a recent Node.js and its npm on PATH."""
    if shutil.which("node") and shutil.which("npm"):
        version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
        major = version.removeprefix("v").partition(".")[0]
        if major.isdigit() and int(major) >= OLDEST_NODE:
            return
    os.environ["PATH"] = f"{conda_forge.install('nodejs >=22')}{os.pathsep}{os.environ.get('PATH', '')}"


def install_packages() -> None:
    wanted = hashlib.sha256((ROOT / "package.json").read_bytes()).hexdigest()
    stamp = MODULES / ".installed"
    MODULES.mkdir(exist_ok=True)
    with locked(MODULES):
        if stamp.exists() and stamp.read_text() == wanted:
            return
        find_node()
        flags = ("--include=dev", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
        if not step("install package.json", "npm", "install", *flags):
            raise Unusable("could not install package.json. The message above says why.")
        stamp.write_text(wanted)


def install_chromium() -> None:
    """The headless shell is lighter than the whole browser, but either will do."""
    if shutil.which(HEADLESS_SHELL):
        return
    if os.geteuid() == 0 and _is_debian():
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        flags = ("--yes", "--quiet", "--no-install-recommends")
        step("update the list of Debian's packages", "apt-get", "update", "--quiet")
        for package in (HEADLESS_SHELL, "chromium"):
            if step(
                f"install Debian's {package}", "apt-get", "install", *flags, package, "fonts-dejavu-core"
            ):
                return
    if shutil.which("chromium") or shutil.which("google-chrome"):
        return
    download = (sys.executable, "-m", "playwright", "install", "--only-shell", "chromium")
    if not step("install Playwright's Chromium, unless it is there", *download):
        raise Unusable("could not install a browser. Put `chromium` on PATH for the tests in tests/web.")


def write_api_types() -> None:
    """From the routes as they are now, so that the client is never checked against an older API."""
    from service.http.app import topics
    from service.http.openapi import describe

    command = (MODULES / ".bin" / "openapi-typescript", "--output", API_TYPES)
    if subprocess.run(command, input=json.dumps(describe(topics())), text=True).returncode:
        raise Unusable("could not write the API's types. The message above says why.")


def step(purpose: str, *command: str) -> bool:
    print(f"run: {purpose}", file=sys.stderr, flush=True)
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def _is_debian() -> bool:
    """Ubuntu has apt too, but its chromium only installs a snap."""
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().split()


def main(task: str) -> bool:
    install_packages()
    if task == "test":
        install_chromium()
        return True
    find_node()
    write_api_types()
    failures = [subprocess.call([MODULES / ".bin" / tool, *flags], cwd=ROOT) for tool, *flags in CHECKS]
    return not any(failures)


if __name__ == "__main__":
    try:
        sys.exit(not main(sys.argv[1]))
    except Unusable as error:
        sys.exit(f"run: {error}")
