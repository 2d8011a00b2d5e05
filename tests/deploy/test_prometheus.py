"""deploy/prometheus, against the product and promtool."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml

from service.witness_client.address import WitnessAt
from tests.support.metrics import figures
from tests.support.processes import ROOT

FOLDER = ROOT / "deploy/prometheus"
CASES = Path(__file__).with_name("alert_cases.yml")


async def test_alerts_use_only_metrics_that_are_served(start_server, start_witness):
    witness = await start_witness()
    server = await start_server(witnesses=(WitnessAt(witness.key, witness.prefix),))
    used = set(re.findall(r"vortejo_(\w+)", (FOLDER / "alerts.yml").read_text()))
    assert "overdue_deadlines" in used
    assert used <= {name.split()[0] for name in await figures(server)}


def test_every_alert_has_a_case_in_which_it_fires():
    [group] = yaml.safe_load((FOLDER / "alerts.yml").read_text())["groups"]
    checks = [
        check for case in yaml.safe_load(CASES.read_text())["tests"] for check in case["promql_expr_test"]
    ]
    firing = re.findall(r'alertname="(\w+)"', str([check["exp_samples"] for check in checks]))
    assert set(firing) == {rule["alert"] for rule in group["rules"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["prometheus.yml", "compose.yml"])
def test_prometheus_accepts_its_configuration_and_rules(promtool, name):
    subprocess.run([promtool, "check", "config", FOLDER / name], check=True)


@pytest.mark.slow
def test_alerts_fire_when_they_should_and_only_then(promtool):
    subprocess.run([promtool, "test", "rules", CASES], check=True)
