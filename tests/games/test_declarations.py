"""What holds of every checker and digest, whatever the game."""

import re
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games import built_in
from referee.rules.inputs import Choice, Flag, Many, Whole

GAMES = built_in()
CHECKERS = [(game, id) for game in GAMES for id in GAMES[game].checkers]


def values(kind):
    if isinstance(kind, Whole):
        return st.integers(kind.low, min(kind.high, kind.low + 14))
    if isinstance(kind, Flag):
        return st.booleans()
    if isinstance(kind, Choice):
        return st.sampled_from(kind.options)
    if isinstance(kind, Many):
        shortest, longest = kind.length.shortest, kind.length.longest
        return st.lists(values(kind.of), min_size=shortest, max_size=min(longest, shortest + 5))
    return st.just(kind.example)


def inputs(checker):
    declared = checker.inputs.values()
    return st.fixed_dictionaries(
        {each.name: values(each.kind) for each in declared if each.required},
        optional={each.name: values(each.kind) for each in declared if not each.required},
    )


@pytest.mark.parametrize(("game", "id"), CHECKERS)
@settings(max_examples=40)
@given(data=st.data())
def test_valid_inputs_get_the_same_cited_answer_in_both_languages(game, id, data):
    given_inputs = data.draw(inputs(GAMES[game].checkers[id]))
    english, french = (GAMES[game].rule(id, given_inputs, language) for language in ("en", "fr"))

    assert english.status == french.status
    assert english.rules == french.rules
    assert set(english.rules) <= set(GAMES[game].digest.rules)
    if english.ruling:
        assert english.ruling.result == french.ruling.result
        for ruling in (english.ruling, french.ruling):
            said = [ruling.verdict, *(step.text for step in ruling.steps)]
            assert not any(re.search(r"[{}]|\b(None|True|False)\b", text) for text in said)
            assert {step.rule.removeprefix(f"{game}.") for step in ruling.steps} <= set(
                english.rules
            )
    else:
        assert english.message != french.message


@pytest.mark.parametrize(("game", "id"), CHECKERS)
def test_a_missing_input_is_asked_for_and_a_negative_one_refused(game, id):
    declared = GAMES[game].checkers[id].inputs.values()
    if required := [each.name for each in declared if each.required]:
        assert list(GAMES[game].rule(id, {}).missing) == required
    for each in declared:
        if isinstance(each.kind, Whole) and each.kind.low >= 0:
            assert GAMES[game].rule(id, {each.name: -1}).status == "invalid"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_digest_and_the_checkers_name_only_what_exists(game):
    digest = game.digest
    assert {id: set(labels.inputs) for id, labels in digest.labels.items()} == {
        id: set(checker.inputs) for id, checker in game.checkers.items()
    }
    assert {checker.cites for checker in game.checkers.values()} <= set(digest.rules)
    assert {saying.rule for saying in digest.sayings.values()} <= {None, *digest.rules}
    assert {rule.checker for rule in digest.rules.values()} <= {None, *game.checkers}
    assert {number.caveat for _, number in digest.numbers.values()} <= {None, *digest.caveats}
    for named in ("numbers", "caveats"):  # no name stands twice
        in_all = sum(len(getattr(rule, named)) for rule in digest.rules.values())
        assert len(getattr(digest, named)) == in_all


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_both_languages_fill_the_same_blanks(game):
    def blanks(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    for key, saying in game.digest.sayings.items():
        assert blanks(saying.en) == blanks(saying.fr), key
