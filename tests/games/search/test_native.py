import os
import subprocess
import sys

import pytest

PROGRAM = """
from games.search.native import compiled, count_bits

@compiled
def bits(number):
    return count_bits(number)

print(bits(2**62 + 5), sum(bits.stats.cache_hits.values()))
"""


@pytest.mark.parametrize(("cache_is_writable", "second_run"), [(True, "3 1"), (False, "3 0")])
def test_code_in_a_folder_that_takes_no_cache_is_cached_for_the_user_or_else_still_runs(
    tmp_path, cache_is_writable, second_run
):
    # A file where the folder should be stops root too, which permissions would not.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "program.py").write_text(PROGRAM)
    home = tmp_path / ("home" if cache_is_writable else "__pycache__")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    variables |= {"HOME": str(home), "XDG_CACHE_HOME": str(home), "PYTHONPATH": os.pathsep.join(sys.path)}

    def run():
        return subprocess.check_output([sys.executable, tmp_path / "program.py"], env=variables, text=True)

    if cache_is_writable:
        assert run().strip() == "3 0"
    assert run().strip() == second_run


def test_what_a_server_or_a_command_imports_at_start_leaves_numba_and_numpy_unloaded():
    modules = "projections.analysis_report, projections.bots.levels, service.cli.commands.moves"
    check = f"import sys, {modules}; print(*{{'numba', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == ""
