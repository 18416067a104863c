"""Translate the characters of symbol fonts, where "´" shows as "×" and "à" as an arrow."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from referee.ingest.readers.elements.tree import Picture, Run

_SYMBOL_FONT = re.compile(r"symbol(?: ?mt)?|(?:wing|web)dings.*|.*dingbats.*|marlett", re.I)
_PRIVATE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")  # only their font gives them a shape
_SHIFT = 0xF000  # Office stores a symbol font's codes from here up
_GLYPH_HEIGHT = 16


def _from(code: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, code))


_SYMBOL = (
    _from(0x21, "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾")
    | _from(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑")
)
_WINGDINGS = (
    _from(0x4A, "☺😐☹💣☠")
    | _from(0x6C, "●❍■□")
    | _from(0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿")
    | _from(0xDF, "←→↑↓↖↗↙↘←→↑↓")
    | _from(0xEF, "⇦⇨⇧⇩")
    | _from(0xFB, "✗✓☒☑")
    | {0x75: "◆", 0x76: "❖", 0x9F: "•", 0xA7: "▪", 0xA8: "☐", 0xAB: "★", 0xD8: "➢"}
)
_FONTS = {"symbol": _SYMBOL, "symbolmt": _SYMBOL, "wingdings": _WINGDINGS}


def translated(run: Run) -> Iterator[Run]:
    """Yield a run as Unicode text. A glyph that has no such form becomes a picture."""
    is_symbolic = bool(_SYMBOL_FONT.fullmatch(run.font))
    if not run.text or not (is_symbolic or _PRIVATE.search(run.text)):
        yield run
        return
    font, line = run.font.lower().replace(" ", ""), run.line

    def shown(character: str) -> str | Picture:
        code = ord(character)
        code -= _SHIFT if is_symbolic and _SHIFT <= code <= _SHIFT + 0xFF else 0
        if chr(code).isspace():
            return chr(code)
        if not (is_symbolic and code <= 0xFF) and not _PRIVATE.match(character):
            return character
        return _FONTS.get(font, {}).get(code) or Picture(f"{font} {code}", height=_GLYPH_HEIGHT)

    for is_text, group in groupby(map(shown, run.text), lambda each: isinstance(each, str)):
        found = list(group)
        text = "".join(each for each in found if isinstance(each, str))
        if is_text:
            yield replace(run, text=text, line=line, font="")
        for each in found:
            if isinstance(each, Picture):
                yield replace(run, text="", line=line, picture=each)
        line = line and line + text.count("\n")
