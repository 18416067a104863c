from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.recipes.formula import FLAG, NUMBER, NUMBERS, BadFormula, Formula, NoValue, Sort

SORTS = {"a": NUMBER, "zero": NUMBER, "lit": FLAG, "dice": NUMBERS, "none": NUMBERS}
SORTS["way"] = Sort("word", frozenset({"road", "ferry"}))
VALUES = {"a": 7, "zero": 0, "lit": True, "dice": [6, 4, 5], "none": [], "way": "ferry"}


def value(text):
    return Formula(text, SORTS).value(VALUES.__getitem__)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("a / 2", Fraction(7, 2)),
        ("1 / 49 * 49", 1),
        ("floor(-a / 2) + ceil(a / 2) + abs(-1)", 1),
        ("a // 2 + a % 2", 4),
        ("2 + lit", 3),
        ("min(dice) + max(dice, a) + sum(dice) + len(dice) + sum(none)", 29),
        ("count(dice, 6) + 10 * count(dice, 5, 6)", 21),
        ("[0, 1, 3][a - 5]", 3),
        ("1 < a <= 7 and not false and (way == 'ferry' or a in [1, 2])", True),
        ("way not in ['road']", True),
        ("0 if zero == 0 else a / zero", 0),
        ("a +\n 1", 8),
    ],
)
def test_it_is_exact(text, wanted):
    assert (value(text), type(value(text))) == (wanted, type(wanted))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        *(
            (text, "not allowed")
            for text in (
                "a.real", "a ** 2", "1 << 9", "way[0]", "dice[1:]", "[x for x in dice]", "f'{a}'",
                "(lambda: 1)()", "print(1)", "(b := 1)", "max(*dice)", "min(dice, key=a)", "1e99",
                "None", "b'x'", "{1: 2}", "[dice]", "a is a", "1" * 30, repr("x" * 41),
            )
        ),
        ("way * 9", "where a number is needed"),
        ("dice * 9", "where a number is needed"),
        ("a and 3", "Compare it"),
        ("a if lit else way", "mixes"),
        ("way == 'fery'", "fery"),
        ("way < 'road'", "orders"),
        ("a in way", "needs a list"),
        ("len(way)", r"len\(dice\)"),
        ("dise", "Did you mean dice"),
        ("max", "no number, input"),
        ("a = 1", "=="),
        ("a; a", "cannot be read"),
        ("a # + 1", "cannot be read"),
        ("a\0", "cannot be read"),
        ("(" * 240 + "a" + ")" * 240, "cannot be read"),
        ("-" * 400 + "a", "too many parts"),
        ("a+" * 300 + "a", "over 500"),
        (" ", "empty"),
    ],
)  # fmt: skip
def test_anything_else_is_refused_before_it_runs(text, told):
    with pytest.raises(BadFormula, match=told):
        Formula(text, SORTS)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a / zero", "zero"),
        ("a % zero", "zero"),
        ("999999999 * 999999999", "15 digits"),
        ("1 / 999999999 / 999999999", "15 digits"),
        ("max(none)", "empty"),
        ("dice[3]", "place"),
        ("dice[-1]", "place"),
        ("dice[1 / 2]", "place"),
    ],
)
def test_no_value_has_a_reason(text, told):
    with pytest.raises(NoValue) as error:
        value(text)
    assert told in error.value.reason.en


SHAPES = [f"({{}} {sign} {{}})" for sign in "+ - * / // % < == in and or".split()]  # noqa: SIM905
SHAPES += ["min({}, {})", "count({}, {})", "[{}, {}]", "{}[{}]", "({} if lit else {})"]


@given(
    st.recursive(
        st.sampled_from([*VALUES, "0.5", "999999999", "'road'", "true"]),
        lambda part: st.builds(str.format, st.sampled_from(SHAPES), part, part),
        max_leaves=5,
    )
)
def test_a_formula_gives_what_its_sort_says_or_a_clear_error(text):
    types = {"number": (int, Fraction), "yes/no": bool, "word": str}
    try:
        sort, found = Formula(text, SORTS).sort, value(text)
    except (BadFormula, NoValue):
        return
    assert isinstance(found, types.get(sort.name, list))
