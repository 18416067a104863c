"""Find the keys of a user's file that we do not know, so that they are reported and kept."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict

from referee.text.spelling import closest

Place = tuple[Hashable, ...]  # the keys and the items that lead to an object of the file
_CHANGING = ("id", "about", "state")  # an item that changes one of these is still the same


class UnknownKey(NamedTuple):
    place: Place
    name: str
    value: Raw
    path: str  # as the user reads it: notes[0].abuot
    meant: str | None  # the known key that it looks like


def find(
    data: bytes | Raw, known: object, place: Place = (), path: str = ""
) -> Iterator[UnknownKey]:
    """The keys of this JSON, at any depth, that were left out when it was decoded as `known`."""
    if isinstance(known, Struct):
        fields, prefix = asdict(known), path and f"{path}."
        for name, value in msgspec.json.decode(data, type=dict[str, Raw]).items():
            if name in fields:
                yield from find(value, fields[name], (*place, name), prefix + name)
            else:
                yield UnknownKey(place, name, value, prefix + name, closest(name, fields))
    elif items := _items(known):
        for at, value in enumerate(msgspec.json.decode(data, type=list[Raw])):
            yield from find(value, items[at], (*place, _identity(items[at])), f"{path}[{at}]")


def put_back(content: Struct, keys: list[UnknownKey]) -> dict[str, Any]:
    """The content to write, with these keys. That of an item which is gone goes with it."""
    objects: dict[Place, dict[str, Any]] = {}

    def collect(plain: Any, known: object, place: Place) -> None:
        if isinstance(known, Struct):
            objects.setdefault(place, plain)
            for name, value in plain.items():
                collect(value, getattr(known, name), (*place, name))
        for at, item in enumerate(_items(known)):
            collect(plain[at], item, (*place, _identity(item)))

    collect(msgspec.to_builtins(content), content, ())
    for key in keys:
        objects.get(key.place, {}).setdefault(key.name, key.value)
    return objects[()]


def repeated(data: bytes) -> list[str]:
    """The keys that stand twice in one object. Only the last of the two is read."""
    import json  # msgspec cannot tell

    found: list[str] = []

    def note(pairs: list[tuple[str, object]]) -> None:
        found.extend(name for name, count in Counter(n for n, _ in pairs).items() if count > 1)

    with suppress(ValueError, RecursionError):
        json.loads(data.decode(errors="replace"), object_pairs_hook=note)
    return found


def _items(known: object) -> list[Struct]:
    return [x for x in known if isinstance(x, Struct)] if isinstance(known, list | tuple) else []


def _identity(item: Struct) -> Hashable:
    return tuple(value for name, value in asdict(item).items() if name not in _CHANGING)
