"""Cache what was derived from a game's passages, so that no question waits for spaCy."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from referee.library import files
from referee.shipped import INDEXES

_CHECKSUM = 4  # bytes, before the data


def cached(path: Path, made_from: bytes, derive: Callable[[], bytes]) -> bytes:
    """Load the data at `path`. If it is stale or damaged, derive it and try to save it."""
    stamp = made_from + _code()
    with suppress(OSError):
        saved = path.read_bytes()
        if saved[:_CHECKSUM] == _checksum(data := saved[_CHECKSUM:], stamp):
            return data
    data = derive()
    with suppress(OSError):
        files.write(path, _checksum(data, stamp) + data)
    return data


@cache
def _code() -> bytes:
    """A stamp of the code that derives, so that an upgrade renews what it made."""
    package = Path(__file__).parents[1]
    code = [*package.glob("ingest/derive/**/*.py"), *package.glob("rules/derived/*.py")]
    return files.stamp([*sorted(code), INDEXES / "rule-cues.toml"])


def _checksum(data: bytes, stamp: bytes) -> bytes:
    return zlib.crc32(stamp + data).to_bytes(_CHECKSUM)
