"""Decode a text that may be a web page, which declares its encoding."""

import re

from referee.text.encoding import decode

_HEAD = 65_536
_DECLARED = re.compile(rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)""", re.I)


def decode_page(data: bytes, charset: str | None = None) -> str:
    """The text of a file, in the `charset` of its container or else in the one that it declares."""
    declared = _DECLARED.search(data, 0, _HEAD) if data.lstrip()[:1] == b"<" else None
    label = charset or (declared[1].decode() if declared else "utf-8")
    if label.lower().startswith("utf"):  # editors declare it whatever they save in
        return decode(data)
    import turbohtml.detect  # noqa: F401  (it registers codecs by the labels that browsers know)

    return decode(data, f"whatwg-{label}")
