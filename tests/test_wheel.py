"""The wheel, unpacked far from the checkout, holds all that the command needs."""

import json
import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.conftest import ROOT


def test_the_wheel_ingests_a_scan_and_rules(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {
            "referee",
            "rulebook_referee",
        }

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    assert str(tmp_path) in python("-c", "from referee.shipped import CORPUS; print(CORPUS)")
    python("-m", "referee", "ingest", ROOT / "docs" / "sample-scan.png")
    answer = json.loads(python("-m", "referee", "fate table, I rolled 3 then 4", "--json"))
    assert answer["ruling"]["result"]["entry"] == "3-4"
    assert answer["citations"][0]["page"] == 1
