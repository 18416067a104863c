"""Search by meaning, with the real model. It is downloaded once for the whole run."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from referee import Referee
from referee.errors import UsageError
from referee.search.meaning import installing, needs
from referee.search.meaning.reranker import Reranker

BOOK = """# Looks

The barge is painted red.

# Docks

The barge is 40 feet from bow to stern.

# Crew

The barge has a cook.
"""
QUESTION = "La barge est-elle grande ?"


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """A folder with the `published` model, and with the `reranker` that the command makes of it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "models"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "reranker").is_dir():
            command = [sys.executable, "-m", "referee", "semantic"]
            variables = {"REFEREE_MODELS": str(folder), "REFEREE_HOME": str(folder / "library")}
            published = installing.download(folder / "published")
            subprocess.run([*command, published], env=os.environ | variables, check=True)
    return folder


@pytest.fixture
def barges(tmp_path):
    (tmp_path / "barges.md").write_text(BOOK)
    Referee().ingest(tmp_path / "barges.md", "barges")
    return lambda question=QUESTION: Referee().ask(question, "barges")


def linked(source, target):
    return shutil.copytree(source, target, copy_function=os.link)


def test_it_finds_what_words_alone_do_not_and_needs_no_torch(barges, models):
    assert "feet" not in barges().citations[0].text
    ask = f"referee.Referee().ask({QUESTION!r}, 'barges')"
    program = f"import referee, sys; print({ask}.citations[0].text, 'torch' in sys.modules)"
    variables = os.environ | {"REFEREE_MODELS": str(models), "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", program], env=variables, text=True)
    assert said.endswith("from bow to stern. False\n")


def test_it_informs_how_sure_the_answer_is(barges, models, monkeypatch):
    questions = ("what colour is the barge?", "can a wizard sell a dragon?")
    assert not barges(questions[0]).sure
    monkeypatch.setenv("REFEREE_MODELS", str(models))
    answered, silent = map(barges, questions)
    assert answered.sure and "red" in answered.citations[0].text and not answered.warning
    assert silent.status == "not_found"


def test_our_fit_changes_the_published_scores(models):
    from referee.search.meaning import model, stored

    converted, changes = stored.read(models / "reranker"), model.fitted_changes()
    fitted = model.Model(converted, changes)
    plain = model.Model(converted, {name: 0 * each for name, each in changes.items()})
    pair = ("I have 9 cards, how many do I ditch?", "No player may hold more than seven cards.")
    assert fitted.odds(*pair) > fitted.odds(pair[0], "The box holds 9 spare cards.")
    assert abs(fitted.odds(*pair) - plain.odds(*pair)) > 0.1
    assert model.CHANGES_FILE.stat().st_size < 3_000_000


def test_a_folder_of_the_earlier_release_answers_and_is_converted_offline(
    barges, models, home, run
):
    folder = linked(models / "published", home / "models" / "reranker")
    before = barges()
    assert "feet" in before.citations[0].text and "referee semantic" in before.warning
    assert run("semantic", env={"HF_HUB_OFFLINE": "1"}).returncode == 0
    after = barges()
    assert (after.citations, after.warning) == (before.citations, None)
    assert not (folder / "model.safetensors").exists()


@pytest.mark.parametrize("damage", ["missing", "flipped"])
def test_a_damaged_model_gives_a_message_and_the_default_answer(barges, models, home, run, damage):
    default = barges()
    graph = linked(models / "reranker", home / "models" / "reranker") / "model.onnx"
    data = bytearray(graph.read_bytes())
    graph.unlink()
    if damage == "flipped":
        data[len(data) // 2] ^= 1
        graph.write_bytes(data)
    done = run("ask", QUESTION, "--game", "barges", "--lang", "en", "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert "model.onnx" in answer["warning"] and "referee semantic" in answer["warning"]
    assert answer["citations"][0]["id"] == default.citations[0].id
    assert "n'a pas servi" in run("ask", QUESTION, "--game", "barges").stdout
    assert Referee().ask("astronuts, I attack with a 5, she rolls 6").warning is None


def test_an_installed_model_can_be_copied_and_a_bad_copy_loses_nothing(models, tmp_path, home):
    folder = Referee().install_semantic(models / "reranker")
    assert folder == home / "models" / "reranker"
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(UsageError, match="could not be read"):
        Referee().install_semantic(tmp_path)
    assert Reranker(folder)("Who starts?", ["The youngest."])
    assert [each.name for each in folder.parent.iterdir()] == ["reranker"]


def test_another_model_is_refused(tmp_path):
    import numpy as np
    from safetensors.numpy import save_file

    save_file({"classifier.out_proj.weight": np.ones((1, 4))}, tmp_path / "model.safetensors")
    for name in ("config.json", "tokenizer.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(UsageError, match="it is not cross-encoder"):
        Referee().install_semantic(tmp_path)


@pytest.mark.parametrize("name", ["", "x" * 300], ids=["empty", "name too long"])
def test_a_folder_without_a_model_is_refused(tmp_path, home, name):
    with pytest.raises(UsageError, match="holds no model"):
        Referee().install_semantic(tmp_path / name)
    assert not (home / "models").exists()


def test_without_its_hub_the_remedy_is_named(run, home, tmp_path):
    done = run("semantic", env={"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)})
    assert done.returncode == 2 and "from its hub" in done.stderr and "Traceback" not in done.stderr
    assert not (home / "models" / "reranker").exists()


def test_without_the_extra_the_remedy_is_named(barges, home, monkeypatch):
    monkeypatch.setattr(needs, "LIBRARIES", ("no_such_library",))
    with pytest.raises(UsageError, match="semantic"):
        Referee().install_semantic()
    (home / "models" / "reranker").mkdir(parents=True)
    answer = barges("what colour is the barge?")
    assert answer.citations and "needs the extra `semantic`" in answer.warning
