import re

from service.cli.commands.serve import command as serve
from tests.support.processes import ROOT


def test_every_variable_is_an_option_of_serve():
    text = "".join(path.read_text() for path in (ROOT / "deploy").rglob("*") if path.is_file())
    used = set(re.findall(r"VORTEJO_\w+", text))
    assert "VORTEJO_TRUSTED_PROXY" in used
    assert used <= {option.envvar for option in serve.params}
