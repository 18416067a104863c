"""Each game's cases, which a player could read: `cases/<game>.toml`."""

import tomllib
from pathlib import Path

import pytest

from referee.games import built_in

CASES = [
    (file.stem, case)
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for case in tomllib.loads(file.read_text("utf-8"))["case"]
]


@pytest.mark.parametrize(("game", "case"), CASES, ids=[f"{g}: {c['situation']}" for g, c in CASES])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_case(game, case, language):
    outcome = built_in()[game].rule(case["checker"], case["inputs"], language)

    assert outcome.status == case.get("status", "ruling"), outcome.message
    assert list(outcome.missing) == case.get("missing", [])
    if outcome.status != "invalid":
        assert outcome.rules[0] == case["cites"]
    if outcome.ruling:
        assert case["result"]
        assert {key: outcome.ruling.result[key] for key in case["result"]} == case["result"]
        assert set(case.get("caveats", [])) <= {each.standing for each in outcome.ruling.caveats}


@pytest.mark.parametrize("game", built_in())
def test_every_checker_has_a_case(game):
    assert {case["checker"] for id, case in CASES if id == game} == set(built_in()[game].checkers)
