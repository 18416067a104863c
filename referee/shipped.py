"""Where the data that ships with the referee lies."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout, beside it.
_ROOT = _PACKAGE if (_PACKAGE / "corpus").is_dir() else _PACKAGE.parent

CORPUS = _ROOT / "corpus"
INDEXES = _ROOT / "indexes"
