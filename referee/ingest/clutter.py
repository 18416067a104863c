"""Tell by their names the files that hold no rules, in a folder or in an archive."""

import re

PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".bmp", ".gif")
WEB_PAGES = (".html", ".htm", ".xhtml")
# Where a browser, in its user's language, or Word puts the files of the page NAME.html.
ASSETS_FOLDER = re.compile(
    r"(.+)(?:[_.-](?:files?|fichiers|dateien|archivos|arquivos|ficheiros|bestanden|pliki|filer"
    r"|soubory|elemei|tiedostot|fld))",
    re.I,
)
_CLUTTER = re.compile(
    r"(?:\.|~\$).*|thumbs\.db|desktop\.ini|__macosx"
    r"|.*\.(?:css|m?js|js\.download|map|svg|ico|woff2?|[ot]tf|eot)",
    re.I | re.S,
)


def is_wanted(name: str) -> bool:
    return not _CLUTTER.fullmatch(name)
