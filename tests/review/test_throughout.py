"""Corrections that hold for a whole book: a mended word, and an icon's name."""

import json

import pytest
from msgspec.structs import replace

from referee import Referee, UsageError
from referee.library import files
from referee.library.home import Library
from tests.conftest import snapshot

BOOK = """<h1>The Sait mine</h1>
<p>Sait is dug each round. A miner carries sait, but never saitpetre, in the miner’s cart.</p>
<h2>SAIT PRICES</h2>
<table><tr><th>Goods<th>Price<tr><td>Rock sait<td>2 <img src="coin.png"><tr><td>Tin<td>4</table>
<h2>Building</h2>
<p>Pay 3 <img src="wood.png"> to build a shaft, and then gain 1 <img src="coin.png">.</p>
<h2>Repairs</h2>
<p>A flooded gallery is mended for 2 <img src="wood.png"> in winter.</p>
"""


@pytest.fixture
def referee(tmp_path):
    (tmp_path / "mine.html").write_text(BOOK, "utf-8")
    Referee().ingest(tmp_path / "mine.html", "mine")
    return Referee()


def text(referee):
    return " ".join(each.text for each in referee.export("mine").passages)


def test_a_word_is_mended_everywhere_with_its_case(referee, home, run):
    before = snapshot(home)
    made = json.loads(run("correct", "mine", "--all", "sait", "salt", "--json").stdout)
    assert (made["action"], made["count"], made["state"]) == ("replace_all", 5, "applied")
    referee.ingest_again("mine")
    for said in ("Salt is dug", "carries salt, but never saitpetre", "SALT PRICES", "Rock salt"):
        assert said in text(referee)
    row = next(each for each in referee.export("mine").passages if "Rock" in each.text)
    assert (row.cells[0], row.section) == ("Rock salt", ("The Salt mine", "SALT PRICES"))
    assert "Salt is dug" in referee.ask("when is salt dug?", "mine").citations[0].text
    referee.take_back("mine", made["id"])
    assert snapshot(home) == before


def test_a_capital_stands_only_for_a_capital(referee):
    made = referee.correct_all("mine", "Sait", "Salt")
    assert made.count == 3 and "lower case" in made.remarks[0]
    assert "carries sait" in text(referee) and "SALT PRICES" in text(referee)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("miner's cart", "mule cart", "in the mule cart."),
        ("cart", r"\1 $& cart", r"miner’s \1 $& cart."),
        ("gallery", "flooded gallery", None),
        ("never", "", "but saitpetre"),
    ],
)
def test_odd_words(referee, old, new, said):
    if said is None:  # it already reads so
        with pytest.raises(UsageError):
            referee.correct_all("mine", old, new)
    else:
        referee.correct_all("mine", old, new)
        assert said in text(referee)


@pytest.mark.parametrize(
    ("old", "new", "source", "said"),
    [
        ("galery", "x", None, "Did you mean gallery"),
        ("icon", "x", None, "nowhere"),
        ("3", "4", None, "in its passage"),
        ("", "x", None, "Give a word"),
        ("[icon Z]", "x", None, "no .icon Z"),
        ("3 [icon B]", "x", None, "an icon alone"),
        ("sait", "salt", "other.pdf", "no source"),
    ],
)
def test_what_makes_no_sense_is_refused(referee, home, old, new, source, said):
    before = snapshot(home)
    with pytest.raises(UsageError, match=said):
        referee.correct_all("mine", old, new, source=source)
    assert snapshot(home) == before


def test_an_icon_is_reviewed_once_and_then_has_its_name_everywhere(referee, run):
    doubts = [(each.doubt.reason, each.count) for each in referee.review("mine").doubts]
    assert doubts == [("icon", 2), ("icon", 2)]
    assert referee.ask("icon", "mine").status == "not_found"
    assert "[icon B]</b> stands in 2 places" in referee.review_page("mine")
    assert "No doubt left" in run("review", "mine", stdin="ducats\ntimber\n").stdout
    cited = referee.ask("how much timber for a shaft?", "mine").citations[0]
    assert "Pay 3 timber to build a shaft, and then gain 1 ducats." in cited.text
    assert (cited.doubts, cited.check) == ((), None)
    assert "| Rock sait | 2 ducats |" in run("export", "mine", "--format", "md").stdout


def test_an_answer_with_an_icon_points_to_its_page_in_the_questions_language(referee, run):
    cited = referee.ask("what do I pay to build a shaft?", "mine").citations[0]
    assert cited.check.startswith("Icon with no name: [icon B], [icon A].")
    said = run("ask", "shaft build", "--game", "mine", "--lang", "fr").stdout
    assert "Icône sans nom" in said and f"\n  referee page mine {cited.id}\n" in said


def test_a_name_follows_its_icon_when_the_letters_change(referee, tmp_path):
    store = Library().store("mine")
    (path,) = store.source_files()
    source = store.read(path)
    swap = str.maketrans("AB", "BA")  # as another release might have lettered them

    def relettered(text):
        first, *others = text.split("[icon ")
        return "[icon ".join([first, *(each[0].translate(swap) + each[1:] for each in others)])

    for each in source.passages:
        each.text, each.raw = relettered(each.text), relettered(each.raw)
        each.doubts = tuple(replace(doubt, text=relettered(doubt.text)) for doubt in each.doubts)
    files.write_json(path, source)
    assert "Pay 3 [icon A]" in text(referee)
    referee.correct_all("mine", "[icon A]", "timber")
    assert not referee.ingest_again("mine").unfit
    referee.backup(tmp_path / "saved.zip")
    (other := Referee(tmp_path / "other")).restore(tmp_path / "saved.zip")
    assert "Pay 3 timber to build a shaft, and then gain 1 [icon A]." in text(other)
    assert "for 2 timber in winter" in text(other)


def test_each_file_has_its_own_letters(referee, tmp_path):
    (tmp_path / "more.html").write_text('<p>A mule eats 1 <img src="hay.png"> a day.</p>', "utf-8")
    referee.ingest(tmp_path / "more.html", "mine")
    with pytest.raises(UsageError, match="--source"):
        referee.correct_all("mine", "[icon A]", "hay")
    referee.correct_all("mine", "[icon A]", "hay", source="more.html")
    assert "eats 1 hay" in text(referee) and "gain 1 [icon A]" in text(referee)


def test_a_name_whose_icon_is_gone_is_reported(referee, tmp_path):
    made = referee.correct_all("mine", "[icon A]", "ducats")
    (tmp_path / "mine.html").write_text('<p>A mule eats 1 <img src="hay.png"> a day.</p>', "utf-8")
    report = referee.ingest(tmp_path / "mine.html", "mine")
    assert [each.id for each in report.unfit["mine"]] == [made.id]
    assert "eats 1 [icon A]" in text(referee)
