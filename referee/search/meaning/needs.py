"""What search by meaning needs: a published model, and the libraries of the extra."""

import os
from importlib.util import find_spec
from pathlib import Path

MODEL = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"  # Apache 2.0
PUBLISHED = ("config.json", "model.safetensors", "tokenizer.json")  # its files, as we need them
LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def has_extra() -> bool:
    return all(map(find_spec, LIBRARIES))


def is_published(folder: Path) -> bool:
    """Whether it holds the model as its hub has it, as earlier releases installed it."""
    return all(os.path.isfile(folder / name) for name in PUBLISHED)  # noqa: PTH113 (Path may raise)


def cause(error: Exception) -> str:
    """The first line of a library's error, to quote in ours."""
    return str(error).split("\n")[0][:200].rstrip(".")
