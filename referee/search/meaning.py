"""Search by meaning (the extra `semantic`): install the reranker's model, and load it.

A multilingual reranker reads the question beside each of the best passages of a book that has no
digest. It only reorders them: rulings, and "the rules don't say", never depend on it.
"""

import shutil
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from referee.errors import LibraryError, UsageError
from referee.library import files
from referee.search.lookup import Reranker

MODEL = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"  # Apache 2.0, about 500 MB
_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_LONGEST = 256  # tokens, of a question and a passage together


def install(folder: Path, source: Path | None = None) -> None:
    """Put the model in `folder`, from its hub or from a folder that holds a copy of it."""
    if source and not (source / "config.json").is_file():
        raise UsageError(f"{source} holds no model. Give a folder with the files of {MODEL}.")
    _require_extra()
    with files.reporting_os_errors(folder.parent):
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Made beside `folder` and then renamed, so that it is there whole or not at all.
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=files.UNFINISHED) as draft:
            try:
                model = _load(source or _download(Path(draft, "hub")))
            except Exception as error:  # four libraries are at work, each with errors of its own
                raise UsageError(
                    f"The model could not be read from {source or 'its hub'}: {_cause(error)}. "
                    f"Try again, or give a folder with the files of {MODEL}."
                ) from error
            model.save(str(Path(draft, "model")))
            shutil.rmtree(folder, ignore_errors=True)
            Path(draft, "model").rename(folder)


def reranker(folder: Path) -> Reranker:
    """A reranker that loads its model once, at its first use, since that takes seconds."""

    def rerank(question: str, passages: list[str]) -> list[float]:
        pairs = [(question, passage) for passage in passages]
        return list(map(float, _installed(folder).predict(pairs, show_progress_bar=False)))

    return rerank


@cache
def _installed(folder: Path) -> Any:
    _require_extra()
    try:
        return _load(folder)
    except Exception as error:
        raise LibraryError(
            f"The model in {folder} cannot be used: {_cause(error)}. "
            "Install it again, or delete that folder."
        ) from error


def _require_extra() -> None:
    try:
        import_module("sentence_transformers")
    except ImportError as error:
        raise UsageError(
            "Search by meaning needs the extra `semantic`. Install the referee with it, "
            "or do without: delete the library's folder `models`, if it has one."
        ) from error


def _download(folder: Path) -> Path:
    for name in _FILES:
        import_module("huggingface_hub").hf_hub_download(MODEL, name, local_dir=folder)
    return folder


def _load(folder: Path) -> Any:
    import_module("transformers.utils.logging").disable_progress_bar()
    return import_module("sentence_transformers").CrossEncoder(
        str(folder),
        device="cpu",
        max_length=_LONGEST,
        activation_fn=import_module("torch").nn.Identity(),  # log-odds, as ours are
        local_files_only=True,
    )


def _cause(error: Exception) -> str:
    """The first line of a library's error, to quote in ours."""
    return str(error).split("\n")[0][:200].rstrip(".")
