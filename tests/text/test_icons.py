from referee.text.icons import PLACEHOLDER, placeholder, without_icons


def test_placeholders_are_lettered_like_columns():
    assert [placeholder(n)[6:-1] for n in (0, 25, 26, 27, 702)] == ["A", "Z", "AA", "AB", "AAA"]
    assert all(PLACEHOLDER.fullmatch(placeholder(n)) for n in range(800))


def test_blanking_keeps_the_offsets():
    assert without_icons("Pay 3 [icon B] or [wood].") == "Pay 3          or [wood]."
