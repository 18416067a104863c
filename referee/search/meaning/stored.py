"""The converted model, and its files."""

import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

_CHECKSUMS = "checksums.json"
_GRAPH, _TOKENIZER = "model.onnx", "tokenizer.json"
_ARRAYS = ("pieces.npy", "scales.npy", "places.npy")
_FILES = (_GRAPH, _TOKENIZER, *_ARRAYS)


class Converted(NamedTuple):
    graph: bytes  # ONNX
    tokenizer: bytes  # JSON
    pieces: NDArray[np.int8]  # each word piece's embedding, less its scale
    scales: NDArray[np.float32]
    places: NDArray[np.float32]  # the embedding of each place in a text


def write(model: Converted, folder: Path) -> None:
    folder.mkdir()
    (folder / _GRAPH).write_bytes(model.graph)
    (folder / _TOKENIZER).write_bytes(model.tokenizer)
    for name in _ARRAYS:
        np.save(folder / name, getattr(model, name.removesuffix(".npy")))
    checksums = {name: _checksum(folder / name) for name in _FILES}
    (folder / _CHECKSUMS).write_bytes(msgspec.json.encode(checksums))


def read(folder: Path) -> Converted:
    """Raises ValueError or OSError if it is damaged. The embeddings are mapped, not loaded."""
    checksums = msgspec.json.decode((folder / _CHECKSUMS).read_bytes(), type=dict[str, int])
    for name in _FILES:
        if _checksum(folder / name) != checksums.get(name):
            raise ValueError(f"{name} is damaged")
    pieces, scales, places = (np.load(folder / name, mmap_mode="r") for name in _ARRAYS)
    graph, tokenizer = ((folder / name).read_bytes() for name in (_GRAPH, _TOKENIZER))
    return Converted(graph, tokenizer, pieces, scales, places)


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
