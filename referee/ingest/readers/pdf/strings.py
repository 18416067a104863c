"""Fetch strings from PDFium, which fills a buffer of the caller's."""

from codecs import BOM_UTF16_BE
from collections.abc import Callable
from ctypes import POINTER, c_ubyte, c_ulong, c_ushort, cast, create_string_buffer
from typing import Any


def wide_string(getter: Callable[[Any, int], int]) -> str:
    """Call a function that takes a buffer and its size, and returns the size that it needs."""
    buffer = create_string_buffer(getter(None, 0))
    getter(cast(buffer, POINTER(c_ushort)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def short_name(getter: Callable[[Any, int, Any], int]) -> str:
    """Call a function that takes a buffer, its size, and where to put the name's size."""
    buffer, length = create_string_buffer(256), c_ulong()
    getter(cast(buffer, POINTER(c_ushort)), len(buffer), length)
    return buffer.raw[: length.value].decode("utf-16-le", "replace").rstrip("\0")


def text_string(getter: Callable[[Any, int, Any], int]) -> str:
    """As `short_name`, for a function that gives a PDF text string as it is in the file."""
    buffer, length = (c_ubyte * 1024)(), c_ulong()
    getter(buffer, len(buffer), length)
    data = bytes(buffer[: length.value])
    encoding = "utf-16" if data.startswith(BOM_UTF16_BE) else "latin-1"
    return data.decode(encoding, "replace").strip("\0")
