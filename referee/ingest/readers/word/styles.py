"""Work out how Word formats a paragraph or a run, from its own settings and its styles."""

from lxml.etree import _Element as Xml

from referee.ingest.readers.package import children, local_name
from referee.ingest.readers.word.parts import W, child, find, is_on, value

Format = dict[str, str]  # a setting's name, such as "b" or "numId", and its value

_TOGGLES = ("b", "strike", "vanish")  # set by a paragraph's style and a run's, they cancel out
_ATTRIBUTES = {
    "rFonts": ("asciiTheme", "ascii", "hAnsi"),
    "shd": ("fill",),
    "framePr": ("dropCap",),
}
_LONGEST_CHAIN = 20


class Styles:
    def __init__(self, part: Xml | None) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in find(part, "style")}
        self._defaults = _settings(child(part, "docDefaults/rPrDefault/rPr"))
        self._normal = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default"))
            ),
            None,
        )
        self._formats: dict[tuple[str | None, str], Format] = {}

    def of_paragraph(self, paragraph: Xml) -> Format:
        name = self._style_of(paragraph)
        own = {"name": value(self._styles.get(name), "name") or name or "", "pStyle": name or ""}
        return self.of_style(name, "pPr") | _settings(child(paragraph, "pPr")) | own

    def of_run(self, run: Xml | None, paragraph: Xml) -> Format:
        outer = self.of_style(self._style_of(paragraph), "rPr")
        inner = self.of_style(value(run, "rPr/rStyle"), "rPr")
        toggled = {
            name: "1" if is_on(outer.get(name)) != is_on(inner[name]) else "0"
            for name in _TOGGLES
            if name in inner
        }
        return self._defaults | outer | inner | toggled | _settings(child(run, "rPr"))

    def of_style(self, name: str | None, path: str) -> Format:
        """The settings at this path in a style, and in those that it is based on."""
        if (name, path) not in self._formats:
            settings: Format = {}
            style = self._styles.get(name) if name else None
            for _ in range(_LONGEST_CHAIN):
                settings = _settings(child(style, path)) | settings
                style = self._styles.get(value(style, "basedOn") or "")
            self._formats[name, path] = settings
        return self._formats[name, path]

    def has_header_row(self, table: Xml) -> bool:
        """Whether a table's style sets its first row in bold."""
        look = child(table, "tblPr/tblLook")
        first_row = f"tblStylePr[@{W}type='firstRow']/rPr"
        is_bold = is_on(self.of_style(value(table, "tblPr/tblStyle"), first_row).get("b"))
        return is_bold and (look is None or is_on(look.get(f"{W}firstRow", "1")))

    def _style_of(self, paragraph: Xml) -> str | None:
        return value(paragraph, "pPr/pStyle") or self._normal


def _settings(properties: Xml | None) -> Format:
    settings: Format = {}
    for each in () if properties is None else children(properties):
        name = local_name(each)
        if name == "numPr":
            settings |= _settings(each)
        elif name in _ATTRIBUTES:
            settings[name] = next(filter(None, (each.get(W + x) for x in _ATTRIBUTES[name])), "")
        else:
            settings[name] = each.get(f"{W}val", "1")
    return {name: setting for name, setting in settings.items() if setting}
