"""The placeholder that stands in a text for an icon with no name: `[icon A]`, `[icon B]`…"""

import re

PLACEHOLDER = re.compile(r"\[icon [A-Z]+\]")


def placeholder(index: int) -> str:
    """The placeholder of a file's icon, counted from 0: A to Z, then AA, AB…

    It has letters, since a digit would be taken for one of the rule's numbers. On a page it makes
    two words, `[icon` and `A]`, and each has the icon's box.
    """
    letters = ""
    while index >= 0:
        index, last = divmod(index, 26)
        letters = chr(ord("A") + last) + letters
        index -= 1
    return f"[icon {letters}]"


def without_icons(text: str) -> str:
    """The text with its placeholders blanked, so that all its other words keep their offsets."""
    return PLACEHOLDER.sub(lambda icon: " " * len(icon[0]), text)
