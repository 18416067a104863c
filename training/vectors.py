"""Make the word vectors of indexes/vectors/. It needs the extra `semantic`, and its hub.

A multilingual sentence encoder reads each common word alone. Its vectors are cut to a few
dimensions and then drawn towards the glossary's synonyms, which mends the French ones and gives
words the sense that they have in a game.
"""

import json
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import msgspec
import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from spellchecker import SpellChecker
from tokenizers import Tokenizer

from referee.search import glossary, vectors
from referee.search.meaning.network import Graph
from referee.text.terms import term
from referee.text.words import LANGUAGES, Language, words

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # Apache 2.0
_COMMON = {"en": 14_000, "fr": 18_000}  # words
_DIMENSIONS, _MOST_FORMS, _BATCH = 64, 6, 48
_PULL = {"en": 1, "fr": 2}  # of the glossary on a word
_TRUST = {"en": 2, "fr": 1}  # in the encoder, which knows English words better

Array = NDArray[np.float32]
Table = dict[tuple[Language, str], Array]


def common_words(language: Language) -> list[str]:
    counts = SpellChecker(language=language).word_frequency.dictionary
    ranked = sorted(counts, key=lambda word: -counts[word])
    return [word for word in ranked if word.isalpha() and len(word) > 2][: _COMMON[language]]


def encoded(texts: list[str]) -> Array:
    """The mean of each text's token states."""
    tensors = load_file(hf_hub_download(MODEL, "model.safetensors"))
    config = json.loads(Path(hf_hub_download(MODEL, "config.json")).read_bytes())
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    graph = Graph(tensors, config)
    session = onnxruntime.InferenceSession(graph.saved(graph.encoder(config["num_hidden_layers"])))
    pieces, places, kinds = (
        tensors[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    ids = [tokenizer.encode(text).ids for text in texts]
    found = np.zeros((len(texts), config["hidden_size"]), np.float32)
    by_length = sorted(range(len(ids)), key=lambda at: len(ids[at]))
    for length, group in groupby(by_length, lambda at: len(ids[at])):
        rows = list(group)
        for batch in (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)):
            embeddings = pieces[np.array([ids[at] for at in batch])] + places[:length] + kinds[0]
            found[batch] = session.run(None, {"embeddings": embeddings})[0].mean(axis=1)
    return found


def by_stem(found: dict[Language, tuple[list[str], Array]]) -> Table:
    """Each language is centred, and the strongest directions are damped: they tell spelling."""
    centred = {language: rows - rows.mean(axis=0) for language, (_, rows) in found.items()}
    _, sizes, axes = np.linalg.svd(np.vstack(list(centred.values())), full_matrices=False)
    projection = (axes.T / np.sqrt(sizes + sizes[100]))[:, :_DIMENSIONS]
    forms = defaultdict(list)
    for language, (spelt, _) in found.items():
        for word, row in zip(spelt, centred[language] @ projection, strict=True):
            forms[language, term(words(word)[0], language)].append(_unit(row))
    return {key: _unit(np.mean(rows[:_MOST_FORMS], axis=0)) for key, rows in forms.items()}


def with_glossary(table: Table) -> Table:
    senses = defaultdict(list)
    for line in glossary.meanings():
        keys = [(each, term(word, each)) for each in LANGUAGES for word in line[each]]
        if known := [_TRUST[key[0]] * table[key] for key in keys if key in table]:
            for key in keys:
                senses[key].append(_unit(sum(known)))
    pulls = {key: _PULL[key[0]] * np.mean(rows, axis=0) for key, rows in senses.items()}
    return table | {key: _unit(table.get(key, 0) + pull) for key, pull in pulls.items()}


def save(table: Table) -> None:
    vectors.FOLDER.mkdir(exist_ok=True)
    for language in LANGUAGES:
        stored = {
            stem: np.rint(vectors.LENGTH * row).astype(np.int8).tobytes()
            for (its, stem), row in table.items()
            if its == language and stem.isalpha()
        }
        data = msgspec.msgpack.encode(stored, order="sorted")
        (vectors.FOLDER / f"{language}.msgpack").write_bytes(data)


def _unit(row: Array) -> Array:
    return row / np.linalg.norm(row)


def main() -> None:
    spelt = {language: common_words(language) for language in LANGUAGES}
    save(with_glossary(by_stem({key: (each, encoded(each)) for key, each in spelt.items()})))


if __name__ == "__main__":
    main()
