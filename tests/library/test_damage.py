"""Damage is noticed before it spreads, and nothing replaces what is better or is another's."""

import errno
import json
import shutil
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from referee import LibraryError, Referee, UnreadableFileError
from referee.library import catalogue, originals
from referee.library.game_store import GameStore
from tests.conftest import ROOT, snapshot

QUESTION = "how many herrings fit in a hold?"
OTHER_BOOK = "# Kites\n\nEach player flies a kite.\n\nA gust lifts every kite by 2 spaces.\n"


@pytest.fixture
def game(home, harbour):
    Referee().ingest(harbour)
    return home / "corpus" / "harbour"


def findings():
    """What `doctor` says of the game, with each exit code."""
    return {each.finding: each.exit_code for each in Referee().doctor() if each.name == "harbour"}


def cut(path):
    path.write_bytes(path.read_bytes()[:300])


def altered(path):
    path.write_bytes(path.read_bytes().replace(b"most 6", b"most 9"))


@pytest.mark.parametrize("damage", [cut, altered, lambda path: path.unlink()])
def test_a_damaged_original_is_named_and_never_read_again(game, home, harbour, damage):
    whole, passage = snapshot(home), Referee().ask(QUESTION).citations[0]
    damage(next(game.glob("*.original.md")))
    ((finding, code),) = findings().items()
    assert code == 6 and "The copy of harbour.md is" in finding
    assert Referee().games("harbour")[0].problems == [finding] * ("is gone" in finding)
    before = snapshot(home)
    assert [each.exit_code for each in Referee().ingest_again("harbour").failures] == [4]
    assert snapshot(home) == before and Referee().ask(QUESTION).citations[0] == passage
    with pytest.raises(UnreadableFileError, match="The copy of"):
        Referee().page("harbour", passage.id)
    assert not Referee().ingest(harbour).failures
    assert snapshot(home) == whole


def test_a_deleted_source_is_named_and_made_anew(game, home, run):
    whole = snapshot(home)
    next(game.glob("*.source.json")).unlink()
    done = run("doctor")
    assert done.returncode == 6 and "gone." in done.stdout
    assert "ingest --again harbour" in Referee().games("harbour")[0].problems[0]
    with pytest.raises(LibraryError, match="is gone"):  # not "the rules don't say"
        Referee().ask(QUESTION, "harbour")
    assert not Referee().ingest_again("harbour").warnings
    assert snapshot(home) == whole


def test_only_doctor_reads_the_originals(game, monkeypatch):
    read = []
    monkeypatch.setattr(originals, "sha256", lambda path: read.append(path) or "")
    assert not [problem for each in Referee().games() for problem in each.problems] and not read
    assert findings() and read == list(game.glob("*.original.md"))


@pytest.fixture
def errata(game):
    Referee().ingest(path := ROOT / "tests/samples/harbour-errata.md", "harbour", role="errata")
    return path


def lose(game, pattern):
    for path in game.glob(pattern):
        path.unlink()


@pytest.mark.parametrize("mend", ["ingest", "restore", "remove"])
def test_a_source_deleted_with_its_original_is_missed(game, home, errata, tmp_path, mend):
    Referee().backup(saved := tmp_path / "saved.zip")
    whole = snapshot(home)
    lose(game, "*errata*")
    ((finding, code),) = findings().items()
    assert code == 6 and "referee remove harbour --source harbour-errata.md" in finding
    with pytest.raises(LibraryError, match="gone too"):
        Referee().ask(QUESTION, "harbour")
    assert [each.exit_code for each in Referee().ingest_again("harbour").failures] == [4]
    with pytest.raises(LibraryError, match="damaged-1"):
        Referee().backup(saved)
    {
        "ingest": lambda: Referee().ingest(errata, "harbour"),
        "restore": lambda: Referee().restore(saved),
        "remove": lambda: Referee().remove("harbour", errata.name),
    }[mend]()
    assert not findings() and (snapshot(home) == whole) == (mend != "remove")


def test_a_game_that_has_lost_its_only_book_is_missed(game):
    lose(game, "harbour*")
    assert list(findings().values()) == [6]
    assert Referee().remove("harbour").sources == ["harbour.md"] and not game.exists()


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("")])
@pytest.mark.parametrize("is_listed", [True, False])
def test_a_source_is_made_anew_in_its_role(game, errata, damage, is_listed):
    damage(next(game.glob("*errata*.source.json")))
    if not is_listed:  # as in a library of format 1
        lose(game, "contents.json")
    report = Referee().ingest_again("harbour")
    roles = {each.source.file: each.source.role for each in report.ingested}
    assert roles[errata.name] == ("errata" if is_listed else "rulebook")
    assert ("--errata" in str(report.warnings)) != is_listed


def test_a_merge_keeps_the_role_of_a_lost_source(game, errata, harbour, tmp_path):
    lose(game, "*errata*.source.json")
    with pytest.raises(LibraryError, match="All was saved"):
        Referee().backup(saved := tmp_path / "saved.zip")
    (other := Referee(tmp_path / "other")).ingest(harbour)
    other.restore(saved)
    assert "errata" in [each.source.role for each in other.ingest_again("harbour").ingested]


def test_a_damaged_list_of_sources_stops_nothing(game, home):
    whole = snapshot(home)
    (game / "contents.json").write_text("{")
    assert "contents.json is damaged" in next(iter(findings()))
    assert Referee().ask(QUESTION, "harbour").sure
    Referee().ingest_again("harbour")
    assert snapshot(home) == whole


def test_a_source_is_removed_on_a_full_disk(game, errata, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    Referee().remove("harbour", errata.name)
    assert not findings() and not list(game.glob("*errata*"))


def test_a_deleted_source_can_be_removed_for_good(game):
    next(game.glob("*.source.json")).unlink()
    Referee().remove("harbour", "harbour.md")
    assert not game.exists()


def test_a_removal_that_is_cut_short_is_no_damage(game, harbour, monkeypatch):
    (other := harbour.with_name("kites.md")).write_text(OTHER_BOOK)
    Referee().ingest(other, "harbour")
    with monkeypatch.context() as patch:
        patch.setattr("referee.library.game_store.GameStore._delete", lambda *_: None)
        Referee().remove("harbour", "kites.md")
    assert list(game.glob("kites*")) and not findings()
    Referee().backup(saved := harbour.with_name("saved.zip"))
    with zipfile.ZipFile(saved) as archive:
        assert "kites" not in " ".join(archive.namelist())
    Referee().ingest_again("harbour")
    assert not list(game.glob("*kites*"))


@pytest.mark.parametrize(
    ("pattern", "damage"), [("*.original.md", cut), ("*.source.json", lambda path: path.unlink())]
)
def test_a_loss_replaces_no_backup_and_a_backup_mends_it(game, home, tmp_path, pattern, damage):
    Referee().backup(saved := tmp_path / "saved.zip")
    whole, good = snapshot(home), saved.read_bytes()
    damage(next(game.glob(pattern)))
    with pytest.raises(LibraryError, match=r"saved\.damaged-1\.zip"):
        Referee().backup(saved)
    assert saved.read_bytes() == good
    Referee().restore(saved)
    assert snapshot(home) == whole
    Referee().restore(tmp_path / "saved.damaged-1.zip")
    assert snapshot(home) == whole
    (restored,) = Referee(tmp_path / "other").restore(tmp_path / "saved.damaged-1.zip")
    assert restored.change == "added" and restored.remarks


def test_a_misspelt_key_is_reported_and_outlives_the_next_change(game):
    Referee().note("harbour", "No whistling.")
    notes = game / "notes.json"
    notes.write_text(notes.read_text().replace('"notes"', '"ntoes"'))
    ((finding, code),) = findings().items()
    assert code == 2 and "“ntoes”" in finding and "Did you mean notes?" in finding
    assert Referee().games("harbour")[0].warnings == [finding]
    Referee().take_back("harbour", Referee().note("harbour", "No singing.").id)
    assert json.loads(notes.read_text())["ntoes"][0]["text"] == "No whistling."


@pytest.mark.parametrize(
    "line",
    ["fate 3-4 --json", "set astronuts", "note astronuts", "table astronuts", "ask --batch -"],
)
def test_a_command_that_would_use_a_misspelt_house_rule_says_so_once(home, run, line):
    Referee().set_numbers("astronuts", {"colonies_to_win": 10})
    numbers = home / "corpus/astronuts/numbers.json"
    numbers.write_text(numbers.read_text().replace('"numbers"', '"numbrs"'))
    done = run(*line.split(), stdin='{"q": "astronuts, who starts?"}\n' * 2)
    assert done.returncode == 0 and done.stderr.count("Did you mean numbers?") == 1


def test_doctor_names_a_misspelt_number(home):
    Referee().set_numbers("astronuts", {"colonies_to_win": 10})
    numbers = home / "corpus/astronuts/numbers.json"
    numbers.write_text(numbers.read_text().replace("to_win", "to_wn"))
    (check,) = (each for each in Referee().doctor() if each.name == "astronuts")
    assert check.exit_code == 2 and "Did you mean colonies_to_win?" in check.finding


def test_a_question_with_no_game_still_finds_a_damaged_one(game, errata):
    lose(game, "*errata*.json")
    Referee().alias("harbour", "Le Phare")
    assert Referee().id_of("le phare") == "harbour"
    with pytest.raises(LibraryError, match="is gone"):
        Referee().ask("may a lighthouse keeper sell herrings?", usual_game="astronuts")


@pytest.fixture
def beside_kites(game, tmp_path):
    """The harbour is damaged, beside a sound game that also speaks of lanterns."""
    (kites := tmp_path / "kites.md").write_text(f"{OTHER_BOOK}\nA lantern is red.\n")
    Referee().ingest(kites)
    cut(next(game.glob("*.source.json")))


def test_no_game_is_called_silent_while_a_damaged_one_may_say(beside_kites):
    answer = Referee().ask("is there a lighthouse?", usual_game="kites")
    assert (answer.status, answer.game, answer.sure) == ("passages", "kites", False)
    assert "harbour" in answer.message and "referee doctor" in answer.message


def test_damage_is_told_even_once_the_catalogue_has_lost_the_words(beside_kites, home):
    next(home.rglob("_catalogue*")).unlink()
    with pytest.raises(LibraryError, match=r"harbour.*referee doctor"):
        Referee().ask("is there a lighthouse?")


def test_a_game_that_is_named_may_be_silent_beside_a_damaged_one(beside_kites):
    assert Referee().ask("is there a lighthouse?", "kites").status == "not_found"
    assert Referee().ask("kites: is there a lighthouse?").status == "not_found"


@pytest.mark.parametrize(("word", "shown"), [("herrings", "Nothing was found"), ("lantern", "red")])
def test_a_search_names_the_damaged_game_that_it_left_out(beside_kites, run, word, shown):
    done = run("search", word)
    assert shown in done.stdout
    assert "harbour" in done.stderr and "referee doctor" in done.stderr


def test_unknown_keys_are_kept_at_any_depth_and_through_a_merge(game, tmp_path):
    referee = Referee()
    hold = referee.ask(QUESTION).citations[0].id
    referee.correct("harbour", hold, "thrown back", "given away")
    referee.correct("harbour", hold, "6", "8")
    stored = json.loads((path := game / "corrections.json").read_text())
    stored["corrections"][1] |= {"by": "Ann", "sightings": [{"words": "a", "seen": [1.5, None]}]}
    path.write_text(json.dumps(stored | {"why": "caf?"}), "utf-8")
    path.write_bytes(path.read_bytes().replace(b"caf?", b"caf\xe9"))  # saved as Windows-1252
    assert set(findings().values()) == {0}
    assert "corrections[1].sightings[0].seen" in " ".join(findings())

    referee.take_back("harbour", "fix-1")
    referee.backup(tmp_path / "saved.zip")
    (other := Referee(tmp_path / "other")).ingest(tmp_path / "harbour.md")
    other.restore(tmp_path / "saved.zip")
    for each in (path, other.home / "corpus" / "harbour" / path.name):
        stored = json.loads(each.read_text("cp1252"))
        (kept,) = stored["corrections"]
        assert (stored["why"], kept["by"]) == ("café", "Ann")
        assert kept["sightings"][0]["seen"] == [1.5, None]
    assert other.restore(tmp_path / "saved.zip")[0].change == "unchanged"


def test_a_key_that_stands_twice_is_reported_and_not_written_over(game):
    text = '{"format": 2, "notes": [{"id": "note-1", "text": "No whistling."}], "notes": []}'
    (game / "notes.json").write_text(text)
    assert "twice" in next(iter(findings()))
    with pytest.raises(LibraryError, match="twice"):
        Referee().note("harbour", "No singing.")
    assert (game / "notes.json").read_text() == text


@pytest.mark.parametrize(
    "lose",
    [
        lambda referee: referee.remove("harbour"),
        lambda referee: referee.take_back("harbour", "note-1"),
        lambda referee: referee.set_numbers("astronuts", {"colonies_to_win": None}),
    ],
)
def test_a_fuller_backup_is_kept_beside_the_new_one(game, tmp_path, lose):
    referee, saved, said = Referee(), tmp_path / "saved.zip", []
    referee.note("astronuts", "No whistling.")
    referee.note("harbour", "No whistling.")
    referee.set_numbers("astronuts", {"colonies_to_win": 10})
    referee.backup(saved)
    referee.note("harbour", "No singing.")
    referee.set_numbers("astronuts", {"colonies_to_win": 11})
    referee.backup(saved, remark=said.append)
    assert not said and len(list(tmp_path.glob("*.zip"))) == 1
    fuller = saved.read_bytes()
    lose(referee)
    referee.backup(saved, remark=said.append)
    assert (tmp_path / "saved.earlier-1.zip").read_bytes() == fuller != saved.read_bytes()
    assert "saved.earlier-1.zip" in said[0]


def test_the_sitting_is_saved_and_restored_where_there_is_none(run, tmp_path):
    first, saved = Referee(tmp_path / "first"), tmp_path / "saved.zip"
    first.table("astronuts").say("I have the power laser")
    assert first.backup(saved) == first.backup(saved) == []
    assert "sitting was restored" in run("restore", saved).stdout
    assert Referee().table().history == ["I have the power laser"]
    Referee().table().say("I have the mega shield")
    said = []
    Referee().restore(saved, remark=said.append)
    assert "stays" in said[0] and len(Referee().table().history) == 2


def outcome(path, text, game=None):
    path.write_text(text, "utf-8")
    (done,) = Referee().ingest(path, game).ingested
    return done.game, done.source.file, done.change


def test_another_book_of_the_same_name_gets_a_game_of_its_own(harbour):
    first, ingest = harbour.read_text("utf-8"), partial(outcome, harbour)
    assert ingest(first) == ("harbour", "harbour.md", "added")
    assert ingest(OTHER_BOOK) == ("harbour-2", "harbour.md", "added")
    assert ingest(OTHER_BOOK) == ("harbour-2", "harbour.md", "unchanged")
    assert ingest(OTHER_BOOK + "\nRain ends the game.") == ("harbour-2", "harbour.md", "replaced")
    assert ingest(first.replace("most 6", "most 8")) == ("harbour", "harbour.md", "replaced")
    assert ingest("Shuffle.") == ("harbour-3", "harbour.md", "added")
    assert ingest(OTHER_BOOK, "harbour") == ("harbour", "harbour.md", "replaced")


CARDS = "# Rules\n\nEach player starts with 5 cards.\n"
TWO_LINES = "Each player draws 5 cards.\n\nThe highest card wins the round.\n"


@pytest.mark.parametrize(
    ("first", "second", "change"),
    [
        (CARDS, "# Rules\n\nEach player starts with 3 ships.\n", "added"),
        (TWO_LINES, "Each player draws 3 tiles.\n\nThe longest road wins the round.\n", "added"),
        (TWO_LINES, "Draw 2 cards.", "added"),
        (None, "Each player takes 2 kites.", "added"),
        (None, "The youngest player starts.", "added"),
        ("Each player takes 2 kites.", None, "added"),
        (CARDS, CARDS.replace("5", "7"), "replaced"),
        (CARDS, CARDS + OTHER_BOOK, "replaced"),
        (TWO_LINES, TWO_LINES.replace("highest", "lowest"), "replaced"),
    ],
)
def test_a_few_lines_replace_only_their_own_book(harbour, first, second, change):
    book = harbour.read_text("utf-8")
    outcome(harbour, first or book)
    assert outcome(harbour, second or book)[2] == change


def test_another_book_in_a_built_in_game_gets_a_name_of_its_own(harbour):
    ingest = partial(outcome, harbour.with_name("solenia.md"))
    ingest(harbour.read_text("utf-8"))
    assert ingest(OTHER_BOOK) == ("solenia", "solenia (2).md", "added")
    assert ingest(OTHER_BOOK + "\nRain ends it.") == ("solenia", "solenia (2).md", "replaced")


def test_another_book_does_not_replace_a_damaged_one(game, harbour):
    first = harbour.read_text("utf-8")
    cut(next(game.glob("*.source.json")))
    assert outcome(harbour, OTHER_BOOK)[0] == "harbour-2"
    assert outcome(harbour, first) == ("harbour", "harbour.md", "replaced")


def test_the_libraries_of_format_1_are_found_sound(home):
    shutil.copytree(ROOT / "tests" / "library" / "format-1", home)
    assert not findings()


def test_a_locked_catalogue_is_left_alone_and_catches_up(game, home, monkeypatch):
    monkeypatch.setattr(catalogue, "_LOCK_SECONDS", 0.05)
    (path,) = home.glob("indexes/_catalogue*.sqlite")
    before = path.read_bytes()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert Referee().ask(QUESTION).game == "harbour"
        Referee().alias("harbour", "Le Phare")
        assert path.read_bytes() == before
    assert Referee().id_of("le phare") == "harbour"


def test_an_index_is_saved_and_loaded_without_serialize(game, home, monkeypatch):
    def absent(_):
        raise AttributeError

    class Bare(sqlite3.Connection):
        serialize = deserialize = property(absent)

    answer, index = Referee().ask(QUESTION), home / "indexes" / "harbour.sqlite"
    index.unlink()
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Bare))
    assert Referee().ask(QUESTION) == answer and index.exists()
    monkeypatch.delattr("referee.library.index.fill")
    assert Referee().ask(QUESTION) == answer


def test_without_fts5_a_question_gets_doctors_remedy(game, home, monkeypatch):
    shutil.rmtree(home / "indexes")

    class Bare(sqlite3.Connection):
        def executescript(self, script):
            return super().executescript(script.replace("USING fts5", "USING absent"))

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Bare))
    with pytest.raises(LibraryError, match="lacks FTS5"):
        Referee().ask(QUESTION, "harbour")


def test_a_folder_is_not_listed_for_each_file_that_comes(tmp_path, monkeypatch):
    listed, names = Counter(), GameStore._names
    monkeypatch.setattr(
        GameStore, "_names", lambda store: listed.update([store.game]) or names(store)
    )
    for game, count in (("few", 2), ("many", 8)):
        (folder := tmp_path / game).mkdir()
        for number in range(count):
            (folder / f"{number}.txt").write_text(f"Boat {number} sails at dawn.")
        Referee().ingest(folder, game)
    assert listed["few"] == listed["many"]
