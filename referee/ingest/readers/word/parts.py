"""Find elements and values in Word's XML."""

from collections.abc import Iterator

from lxml.etree import _Element as Xml

from referee.ingest.readers.package import children, local_name

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NAMESPACE = {"": W.strip("{}")}
# A second copy of a drawing for older programs, and text that was deleted or moved away.
_SKIPPED = ("Fallback", "del", "moveFrom", "pPr", "rt", "sdtPr")


def child(parent: Xml | None, path: str) -> Xml | None:
    return None if parent is None else parent.find(path, _NAMESPACE)


def value(parent: Xml | None, path: str) -> str | None:
    """The value at a path such as "pPr/pStyle"; "1" for a switch that is merely there."""
    found = child(parent, path)
    return None if found is None else found.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off", "none")


def find(parent: Xml | None, *names: str) -> Iterator[Xml]:
    """The outermost elements of these names, through links, fields and drawings."""
    for each in () if parent is None else children(parent):
        if local_name(each) in names:
            yield each
        elif local_name(each) not in _SKIPPED and not _is_hidden_drawing(each):
            yield from find(each, *names)


def _is_hidden_drawing(node: Xml) -> bool:
    if local_name(node) in ("inline", "anchor"):
        return any(is_on(each.get("hidden")) for each in node.iterchildren("{*}docPr"))
    return "visibility:hidden" in node.get("style", "")
