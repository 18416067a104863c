"""Run the converted model on ONNX Runtime, with the low-rank changes that we have fitted."""

from collections.abc import Mapping

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from referee.search.meaning.stored import Converted
from referee.search.weights import MEANING_FILE

CHANGES_FILE = MEANING_FILE.with_name("changes.npz")
FIRST_CHANGED, LAYERS = 6, 12
MATRICES = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
CHANGED = [f"encoder.layer.{n}.{name}" for n in range(FIRST_CHANGED, LAYERS) for name in MATRICES]

_START, _END = 0, 2  # the ids of the marks around a text
_LONGEST_QUESTION, _LONGEST = 64, 160  # tokens; the second counts the passage too

Array = NDArray[np.float32]


class Model:
    def __init__(self, model: Converted, changes: Mapping[str, Array]) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # its errors are raised, and reported in our own words
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model.graph, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_str(model.tokenizer.decode()).compile()
        self._pieces, self._scales, self._places = model.pieces, model.scales, model.places
        self._changes = changes

    def odds(self, question: str, passage: str) -> float:
        """The log-odds that the passage answers."""
        return float(self.output(question, passage)[0])

    def output(self, question: str, passage: str) -> Array:
        first = [_START, *self._ids(question)[:_LONGEST_QUESTION], _END, _END]
        ids = [*(first + self._ids(passage))[: _LONGEST - 1], _END]
        embeddings = self._pieces[ids] * self._scales[ids, None] + self._places[: len(ids)]
        (rows,) = self._session.run(None, {"embeddings": embeddings[None], **self._changes})
        found: Array = rows[0]
        return found

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def fitted_changes() -> dict[str, Array]:
    with np.load(CHANGES_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
