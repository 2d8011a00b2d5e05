import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.chance",
    "tests.support.postgres",
    "tests.support.servers",
    "tests.support.speed",
    "tests.support.witnesses",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SLOW_TEST_SECONDS = 900  # Its fixtures may have a program to download.
LEFT_OUT = pytest.StashKey[int]()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the tests marked `slow`, and no others")


def pytest_collection_modifyitems(config, items):
    slow = [item for item in items if item.get_closest_marker("slow")]
    quick = [item for item in items if not item.get_closest_marker("slow")]
    for item in slow:
        item.add_marker(pytest.mark.timeout(SLOW_TEST_SECONDS))
    items[:], others = (slow, quick) if config.getoption("slow") else (quick, slow)
    config.stash[LEFT_OUT] = len(others)
    config.hook.pytest_deselected(items=others)


def pytest_report_collectionfinish(config):
    if count := config.stash.get(LEFT_OUT, 0):
        return f"{count} more would run {'without' if config.getoption('slow') else 'with'} --slow"
    return []
