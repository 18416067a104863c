"""Read what floats over an Excel sheet: pictures, which belong to a cell, and text boxes."""

from collections.abc import Iterator
from functools import cache

from referee.ingest.readers.elements.pictures import key_of
from referee.ingest.readers.elements.tree import Element, Picture, Run, small_number
from referee.ingest.readers.package import Package, children
from referee.ingest.readers.relationships import EMU, Links, R

_WORKBOOK = "xl/workbook.xml"
_ROW_HEIGHT = 20  # pixels, unless someone changed it

Place = tuple[int, int]  # a row and a column, from 1


class Drawings:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._key = cache(lambda name: key_of(package.read(name)))
        links = Links(package, _WORKBOOK)
        sheets = package.xml(_WORKBOOK).iter("{*}sheet")
        self._sheets = {each.get("name"): links.by_id.get(each.get(f"{R}id")) for each in sheets}

    def on(self, sheet: str) -> Iterator[tuple[Place, Run | Element]]:
        """Yield a sheet's pictures as runs and its text boxes as elements, with their cells."""
        part = self._sheets.get(sheet)
        name = Links(self._package, part).by_kind.get("drawing", "") if part else ""
        if not name.endswith(".xml"):
            return
        links = Links(self._package, name)
        for anchor in children(self._package.xml(name)):
            top, left, bottom = (
                small_number(anchor.findtext("{*}" + path.replace("/", "/{*}")), 0) + 1
                for path in ("from/row", "from/col", "to/row")
            )
            about = next((dict(each.attrib) for each in anchor.iter("{*}cNvPr")), {})
            if about.get("hidden") in ("1", "true"):
                continue
            units = next((str(x.get("cy")) for x in anchor.iter("{*}ext") if x.get("cy")), "")
            is_sized = units.isdecimal() and 0 < len(units.lstrip("0")) < 12
            height = int(units) / EMU if is_sized else (bottom - top + 1) * _ROW_HEIGHT
            for image in anchor.iter("{*}blip"):
                if file := links.by_id.get(image.get(f"{R}embed")):
                    alt = str(about.get("descr") or about.get("title") or "")
                    yield (top, left), Run("", picture=Picture(self._key(file), alt, height))
            for text in anchor.iterfind(".//{*}txBody/{*}p"):
                runs = (
                    x for x in text.iter("{*}r") if x.find("{*}rPr[@strike='sngStrike']") is None
                )
                yield (top, left), Element("p", [Run(run.findtext("{*}t") or "") for run in runs])
