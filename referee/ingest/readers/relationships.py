"""Follow the links between the parts of a Word or Excel file."""

import posixpath

from referee.ingest.readers.package import Package, children, resolve

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
EMU = 9525  # the units of a drawing in a pixel


class Links:
    """The parts that one part of the file refers to. Those that are missing are left out."""

    def __init__(self, package: Package, part: str) -> None:
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        self.by_id: dict[str | None, str] = {}
        self.by_kind: dict[str, str] = {}
        for link in children(package.xml(listing)) if listing in package else ():
            target = resolve(link.get("Target", ""), part)
            if target in package and link.get("TargetMode") != "External":
                self.by_id[link.get("Id")] = target
                self.by_kind[link.get("Type", "").rpartition("/")[2]] = target
