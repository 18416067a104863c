"""Read a file's pages in parallel: one Tesseract a core, and few pages in memory at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import cv2
from msgspec.structs import replace
from PIL.Image import Image

from referee.errors import MissingTesseractError
from referee.ingest.icon_names import IconNames
from referee.ingest.ocr import cache, tesseract
from referee.ingest.ocr.geometry import Array
from referee.ingest.ocr.greyscale import to_grey
from referee.ingest.ocr.icons import name_icons
from referee.ingest.ocr.page import read_page
from referee.ingest.ocr.patches import PatchedPage, read_patch, with_patch
from referee.ingest.ocr.recognition import LanguageHint
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from referee.ingest.threads import run_ahead

# A page that is read already, one with patches to read, or a numbered picture of a whole page.
Job = Page | PatchedPage | tuple[int, Image]

_FEW_SCANS = 3  # pages, such as covers, that a text PDF may have before its first text


def read_pages(
    pages: Iterable[Job], options: ReadOptions, icons: IconNames | None = None
) -> Iterator[Page]:
    """Run OCR where it is needed and yield the pages in order.

    Without Tesseract, a file that is mostly text still gives that text.
    """
    cv2.setNumThreads(0)  # the pages already take every core
    reader = _Reader(options)
    icons = icons or IconNames()
    for result in run_ahead(map(reader.task, pages)):
        page = result()
        pixels = reader.scanned.pop(page.number, None)
        yield page if pixels is None else name_icons(page, pixels, icons)
    if reader.missing and reader.scans > reader.texts:
        raise reader.missing


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._cache = options.cache
        self._given = tesseract.CODES.get(options.language or "", options.language)
        self._language = LanguageHint(self._given, self._given is not None)
        self._version = ""  # Tesseract's, once it is needed
        self.missing: MissingTesseractError | None = None
        self.scans = self.texts = 0
        self.scanned: dict[int, Array] = {}  # the pixels of the pages that are being read

    def task(self, job: Job) -> tuple[Callable[[], Page], bool]:
        """The function that gives the page, and whether it should run in a thread."""
        is_text = isinstance(job, Page | PatchedPage)
        self.texts += is_text
        self.scans += not is_text
        if isinstance(job, Page):
            return lambda: job, False
        if not (self._version or self.missing):
            try:
                self._version = tesseract.require(self._given).version
            except MissingTesseractError as error:
                self.missing = error
        if self.missing:
            if self.scans > self.texts + _FEW_SCANS:
                raise self.missing
            return partial(_unread, job, str(self.missing)), False
        if isinstance(job, PatchedPage):
            return partial(self._read_patches, job), True
        pixels = self.scanned[job[0]] = to_grey(job[1])
        return partial(self._read_scan, job[0], pixels), True

    def _read_scan(self, number: int, pixels: Array) -> Page:
        try:
            read = partial(read_page, number, pixels, self._language)
            page = self._cached(read, number, pixels, self._given)
        except tesseract.TesseractFailure as failure:
            return Page(
                number,
                pixels.shape[1],
                pixels.shape[0],
                [],
                True,
                problem=_remedy(failure),
                failed=True,
            )
        if page.language:  # the likeliest for the next pages
            self._language = self._language._replace(code=page.language)
        return page

    def _read_patches(self, job: PatchedPage) -> Page:
        page = job.page
        for pixels, place in job.patches:
            try:
                read = partial(read_patch, page.number, pixels, job.language)
                patch = self._cached(read, page.number, pixels, f"patch {job.language}")
            except tesseract.TesseractFailure as failure:
                return _unread(job, _remedy(failure))
            page = with_patch(page, place, patch)
        return page

    def _cached(
        self, read: Callable[[], Page], number: int, pixels: Array, how: str | None
    ) -> Page:
        file = self._cache and cache.path_for(self._cache, pixels, how, self._version)
        if not (page := file and cache.load(file, number)):
            page = read()
            if file:
                cache.store(file, page)
        return page


def _unread(job: PatchedPage | tuple[int, Image], cause: str) -> Page:
    if isinstance(job, PatchedPage):
        return replace(job.page, problem=f"Text in its pictures was not read. {cause}", failed=True)
    return Page(job[0], *job[1].size, [], True, problem=f"It was not read. {cause}", failed=True)


def _remedy(failure: tesseract.TesseractFailure) -> str:
    return (
        f"{failure}. Ingest the file again, which reads only the pages that are "
        "missing; if this one still fails, scan it anew or reinstall Tesseract."
    )
