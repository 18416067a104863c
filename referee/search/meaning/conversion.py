"""Convert the published model to 8-bit weights for ONNX Runtime. It needs no PyTorch."""

import json
import re
import zlib
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from referee.search.meaning.model import CHANGED
from referee.search.meaning.needs import MODEL
from referee.search.meaning.network import Graph, Tensors, quantised
from referee.search.meaning.stored import Converted

_CHECKSUM = 3468161662  # of its last layer: our fit would be noise on any other model
# A lone character, or a word piece that French or English may have.
_NEEDED = re.compile(r"▁?.|[ -~\xa0-¿àâæçéèêëîïôœùûüÿ\u2000-\u2bff]+", re.IGNORECASE)
_ROWS = 10_000  # quantised at a time, to save memory


def published_tensors(folder: Path) -> Tensors:
    stored = load_file(folder / "model.safetensors")
    tensors = {name.removeprefix("roberta."): values for name, values in stored.items()}
    last = tensors.get("classifier.out_proj.weight")
    if last is None or zlib.crc32(last.tobytes()) != _CHECKSUM:
        raise ValueError(f"it is not {MODEL}")
    return tensors


def converted(folder: Path, layers: int | None = None) -> Converted:
    """With `layers`, its graph gives the tokens' states after so many, in place of a score."""
    tensors, config = published_tensors(folder), json.loads((folder / "config.json").read_bytes())
    graph = Graph(tensors, config, CHANGED)
    state = graph.encoder(layers or config["num_hidden_layers"])
    words, places, kinds = (
        tensors[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    tokenizer, kept = _pruned((folder / "tokenizer.json").read_bytes())
    parts = [quantised(words[kept[at : at + _ROWS]], 127) for at in range(0, len(kept), _ROWS)]
    return Converted(
        graph.saved(state if layers else graph.classifier(state)),
        tokenizer,
        np.concatenate([pieces for pieces, _ in parts]),
        np.concatenate([scales for _, scales in parts]),
        places[config["pad_token_id"] + 1 :] + kinds[0],  # RoBERTa counts from after its padding
    )


def _pruned(tokenizer: bytes) -> tuple[bytes, list[int]]:
    """The tokenizer without the pieces of other alphabets, and the former ids of those it keeps.

    It then loads in half the time, and cuts French and English as before.
    """
    read = json.loads(tokenizer)
    pieces = read["model"]["vocab"]
    kept = [id for id, (piece, _) in enumerate(pieces) if _NEEDED.fullmatch(piece)]
    read["model"]["vocab"] = [pieces[id] for id in kept]
    # With no special tokens, a "</s>" in a question is text like any other.
    read |= {"added_tokens": [], "post_processor": None, "truncation": None, "padding": None}
    return json.dumps(read, ensure_ascii=False).encode(), kept
