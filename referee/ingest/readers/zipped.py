"""Read a file that is a ZIP, with the reader of the format that the files in it show."""

from pathlib import Path

from referee.ingest.document import Document
from referee.ingest.options import ReadOptions
from referee.ingest.readers import formats
from referee.ingest.readers.package import open_package


def read(path: Path, options: ReadOptions) -> Document:
    with open_package(path) as package:
        mimetype = package.read("mimetype", formats.HEAD) if "mimetype" in package else b""
        match formats.of_package(package.names, mimetype):
            case "word":
                from referee.ingest.readers import word

                return word.read(package)
            case "excel":
                from referee.ingest.readers.sheets import excel

                return excel.read(package)
            case "opendocument":
                from referee.ingest.readers import opendocument

                return opendocument.read(package)
            case "epub":
                from referee.ingest.readers import epub

                return epub.read(package)
            case "archive":
                from referee.ingest.readers import saved_page, zipped_pages

                return saved_page.read_zipped(package) or zipped_pages.read(package, options)
