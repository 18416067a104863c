"""Install the model that searches by meaning, from its hub or from a copy."""

import os
import shutil
import tempfile
from pathlib import Path

from referee.errors import UsageError
from referee.library import files
from referee.search.meaning.needs import MODEL, PUBLISHED, cause, has_extra, is_published


def install(folder: Path, source: Path | None = None) -> None:
    """Put the model in `folder`. `source` holds it as its hub does, or as we install it."""
    if source and not os.path.isfile(source / "tokenizer.json"):  # noqa: PTH113 (Path may raise)
        raise UsageError(f"{source} holds no model. Give a folder with the files of {MODEL}.")
    if not has_extra():
        raise UsageError(
            "Search by meaning needs the extra `semantic`. Install the referee with it: "
            'pip install ".[semantic]"'
        )
    from referee.search.meaning import stored
    from referee.search.meaning.conversion import converted
    from referee.search.meaning.model import Model, fitted_changes

    with files.reporting_os_errors(folder.parent):
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Made beside `folder` and then renamed, so that it is there whole or not at all.
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=files.UNFINISHED) as draft:
            try:
                copy = source or download(Path(draft, "hub"))
                model = converted(copy) if is_published(copy) else stored.read(copy)
                Model(model, fitted_changes()).odds("Who starts?", "The youngest player does.")
            except Exception as error:  # five libraries are at work, each with errors of its own
                remedy = "Give" if source else "Try again, or give"
                raise UsageError(
                    f"The model could not be read from {source or 'its hub'}: {cause(error)}. "
                    f"{remedy} a folder with the files of {MODEL}."
                ) from error
            stored.write(model, Path(draft, "model"))
            del model  # it may map files of `folder`
            shutil.rmtree(folder, ignore_errors=True)
            Path(draft, "model").rename(folder)


def download(folder: Path) -> Path:
    from huggingface_hub import hf_hub_download

    for name in PUBLISHED:
        hf_hub_download(MODEL, name, local_dir=folder)
    return folder
