import sys

import pytest

from referee.errors import LibraryError, UsageError
from referee.search import meaning
from referee.search.lookup import look_up
from referee.text.utterance import Utterance


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(UsageError, match="holds no model"):
        meaning.install(tmp_path / "models" / "reranker", tmp_path)
    assert not (tmp_path / "models").exists()


def test_without_the_extra_the_remedy_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(UsageError, match="semantic"):
        meaning.install(tmp_path / "models" / "reranker")
    assert not (tmp_path / "models").exists()


def test_a_damaged_model_is_a_clear_error(tmp_path):
    pytest.importorskip("sentence_transformers")
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(LibraryError, match="Install it again"):
        meaning.reranker(tmp_path)("who starts?", ["The youngest."])


def test_the_real_model_finds_what_words_alone_do_not(tmp_path, book):
    """It downloads the model, so it runs only where the extra is installed."""
    pytest.importorskip("sentence_transformers")
    meaning.install(tmp_path / "fetched")
    meaning.install(tmp_path / "copied", tmp_path / "fetched")
    index = book(["The barge is painted red.", "The barge is 40 feet from bow to stern."])
    question = Utterance("Quelle est la longueur de la barge ?")
    assert "painted" in look_up(index, question).hits[0].entry.passage.text
    found = look_up(index, question, reranker=meaning.reranker(tmp_path / "copied"))
    assert "feet" in found.hits[0].entry.passage.text
