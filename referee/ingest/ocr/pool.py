"""Read a file's pages in parallel: one Tesseract a core, and few pages in memory at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import cv2
from msgspec.structs import replace
from PIL.Image import Image

from referee.errors import MissingTesseractError, has_room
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

    Without Tesseract or a language pack, a file still gives its other pages, if they are most.
    """
    cv2.setNumThreads(0)  # the pages already take every core
    # Once glibc has freed so large a block, it reuses smaller ones instead of mapping each anew.
    has_room(31 << 20)
    reader = _Reader(options)
    icons = icons or IconNames()
    for result in run_ahead(map(reader.task, pages), partial(reader.preload, options.preload)):
        page = result()
        pixels = reader.scanned.pop(page.number, None)
        yield page if pixels is None else name_icons(page, pixels, icons)
    reader.give_up_if_mostly_unread()


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._cache = options.cache
        self._given = tesseract.CODES.get(options.language or "", options.language)
        self._language = LanguageHint(self._given, self._given is not None)
        self._version = ""  # Tesseract's, once it is needed
        self._missing: MissingTesseractError | None = None
        self._unread: list[int] = []  # the scans that were lost to what is missing
        self._count = 0
        self.scanned: dict[int, Array] = {}  # the pixels of the pages that are being read

    def task(self, job: Job) -> tuple[Callable[[], Page], bool]:
        """The function that gives the page, and whether it should run in a thread."""
        self.give_up_if_mostly_unread(beyond=_FEW_SCANS)
        self._count += 1
        if isinstance(job, Page):
            return lambda: job, False
        if not (self._version or self._missing):
            self._find_tesseract()
        if self._missing and not self._version:
            if isinstance(job, PatchedPage):
                return partial(_without_patches, job, str(self._missing)), False
            page = self._lost(job[0], job[1].size, self._missing)
            return lambda: page, False
        if isinstance(job, PatchedPage):
            return partial(self._read_patches, job), True
        pixels = self.scanned[job[0]] = to_grey(job[1])
        return partial(self._read_scan, job[0], pixels), True

    def preload(self, load: Callable[[str | None], None]) -> None:
        if self.scanned:
            load(self._language.code)

    def give_up_if_mostly_unread(self, beyond: int = 0) -> None:
        if self._missing and 2 * len(self._unread) > self._count + beyond:
            raise self._missing

    def _find_tesseract(self) -> None:
        try:
            self._version, packs = tesseract.require(self._given)
        except MissingTesseractError as error:
            self._missing = error
            return
        installed = tuple(code for code, pack in tesseract.PACKS.items() if pack in packs)
        self._language = self._language._replace(installed=installed)
        if len(installed) == 1 and not self._given:  # with both packs it may read otherwise
            self._version += f" {installed[0]}"

    def _read_scan(self, number: int, pixels: Array) -> Page:
        size = pixels.shape[1], pixels.shape[0]
        try:
            read = partial(read_page, number, pixels, self._language)
            page = self._cached(read, number, pixels, self._given)
        except MissingTesseractError as error:
            return self._lost(number, size, error)
        except tesseract.TesseractFailure as failure:
            return Page(number, *size, [], True, problem=_remedy(failure), failed=True)
        if page.language:  # the likeliest for the next pages
            self._language = self._language._replace(code=page.language)
        return page

    def _lost(self, number: int, size: tuple[int, int], error: MissingTesseractError) -> Page:
        self._missing = error
        self._unread.append(number)
        return Page(number, *size, [], True, problem=f"It was not read. {error}", failed=True)

    def _read_patches(self, job: PatchedPage) -> Page:
        page = job.page
        for pixels, place in job.patches:
            try:
                read = partial(read_patch, page.number, pixels, job.language)
                patch = self._cached(read, page.number, pixels, f"patch {job.language}")
            except MissingTesseractError as error:
                return _without_patches(job, str(error))
            except tesseract.TesseractFailure as failure:
                return _without_patches(job, _remedy(failure))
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


def _without_patches(job: PatchedPage, cause: str) -> Page:
    return replace(job.page, problem=f"Text in its pictures was not read. {cause}", failed=True)


def _remedy(failure: tesseract.TesseractFailure) -> str:
    return (
        f"{failure}. Ingest the file again, which reads only the pages that are "
        "missing; if this one still fails, reinstall Tesseract or scan it anew."
    )
