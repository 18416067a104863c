"""Run Tesseract, check that it is installed, and say how to install it."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from math import ceil
from typing import TYPE_CHECKING, Literal, NamedTuple

from referee.errors import MissingTesseractError
from referee.ingest.ocr.processes import Processes
from referee.ingest.threads import cores_to_use, run_ahead

if TYPE_CHECKING:
    from PIL.Image import Image

PACKS = {"fr": "fra", "en": "eng"}
CODES = {pack: code for code, pack in PACKS.items()}
TIMEOUT = 120.0  # seconds for one pass; a dense page takes under ten
PROCESSES = Processes()

# Pages come dark on light and level, so Tesseract need not try them inverted or on their side.
# Its search for tables and for fixed-pitch type takes time, and changes no word.
_OPTIONS = (
    "-c tessedit_do_invert=0 -c textord_tabfind_vertical_text=0 "
    "-c textord_tabfind_find_tables=0 -c textord_disable_pitch_test=1"
)
_NOT_LOADED = re.compile(r".*?Failed loading language '([^']+)'")
_PROGRESS = re.compile(r"(?m)^(Page \d+ : |Estimating resolution|Empty page).*")
_QUOTED = 300  # characters, from the end of Tesseract's message
_ELIDED = re.compile(r"(?i:[cdjlmnst]|\w{0,4}qu)['’](?i:[aeéêhiouy])[a-zà-ÿ]+\W?$")


class Installation(NamedTuple):
    version: str
    languages: tuple[str, ...]  # as Tesseract names them: "eng", "fra"


class OcrWord(NamedTuple):
    """A word, in the pixels of the image that Tesseract was given."""

    text: str
    confidence: int
    left: int
    top: int
    right: int
    bottom: int
    paragraph: int
    line: int

    @property
    def certainty(self) -> int:
        """Tesseract's confidence, corrected for two of its habits.

        It is too sure of one sign that it makes of a whole word, and doubts a word only for the
        shape of its apostrophe.
        """
        if self.right - self.left > (len(self.text) + 1.5) * max(self.bottom - self.top, 20):
            return 0
        return 80 if self.confidence < 80 and _ELIDED.match(self.text) else self.confidence

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom

    def at(self, box: tuple[float, float, float, float]) -> OcrWord:
        left, top, right, bottom = map(round, box)
        return self._replace(left=left, top=top, right=right, bottom=bottom)


def mean_certainty(words: list[OcrWord]) -> float:
    """The words' certainty, weighted by their length; 0 if there are none."""
    letters = sum(len(word.text) for word in words)
    return sum(word.certainty * len(word.text) for word in words) / max(1, letters)


class TesseractFailure(Exception):
    """Tesseract hung or died on one image."""


def installed() -> Installation | None:
    """Tesseract's version and languages; None if it is missing or does not run."""
    try:
        version = _ask("--version")[0].split()[1]
        languages = _ask("--list-langs")[1:]
    except (OSError, subprocess.SubprocessError, IndexError):
        return None
    return Installation(version.removeprefix("v"), tuple(languages))


def _ask(option: str) -> list[str]:
    done = subprocess.run(
        ["tesseract", option], capture_output=True, check=True, timeout=10, errors="replace"
    )
    return done.stdout.splitlines()


def install_command(packs: tuple[str, ...] = ("fra", "eng")) -> str:
    """How to get Tesseract and these language packs on this machine."""
    if sys.platform == "darwin":
        return "brew install tesseract tesseract-lang"
    if sys.platform == "win32":
        return (
            "winget install --interactive UB-Mannheim.TesseractOCR "
            f"(tick the languages {', '.join(packs)}, then add its folder to PATH)"
        )
    for manager, command, prefix in (
        ("dnf", "sudo dnf install tesseract", "tesseract-langpack-"),
        ("pacman", "sudo pacman -S tesseract", "tesseract-data-"),
        ("apk", "sudo apk add tesseract-ocr", "tesseract-ocr-data-"),
    ):
        if shutil.which(manager):
            return " ".join([command, *(prefix + pack for pack in packs)])
    names = (f"tesseract-ocr-{pack.replace('_', '-')}" for pack in packs)
    return " ".join(["sudo apt install tesseract-ocr", *names])


def require(language: str | None) -> Installation:
    """Make sure that pages can be read in this language, or in French or English for None."""
    packs = tuple(PACKS.values() if language is None else PACKS.get(language, language).split("+"))
    found = installed()
    if found is None:
        raise MissingTesseractError(
            "Reading a scan needs Tesseract, which is not installed or does not start. "
            f"Install it with: {install_command(packs)}"
        )
    missing = tuple(pack for pack in packs if pack not in found.languages)
    if missing and (language or missing == packs):
        usable = ", ".join(pack for pack in found.languages if pack != "osd") or "none"
        raise MissingTesseractError(
            f"Tesseract has no language pack for {', '.join(missing)} (it has: {usable}). "
            f"Choose one with --lang, or install it with: {install_command(missing)}"
        )
    return found


def check() -> Installation:
    """Make sure that French and English can both be read: a damaged pack is still listed."""
    found = require(None)
    for language in PACKS:
        try:
            _read([], language, "block")
        except TesseractFailure as failure:
            if isinstance(failure.__cause__, OSError):  # the fault is not Tesseract's
                raise failure.__cause__ from None
            raise MissingTesseractError(
                f"{failure}. Remove it, and install it again with: {install_command()}"
            ) from failure
    return found


def recognise(
    images: Sequence[Image], language: str, shape: Literal["page", "block"] = "page"
) -> list[list[OcrWord]]:
    """The words of each grey image. Paragraphs and lines are numbered through them all."""
    share = ceil(len(images) / cores_to_use())
    shares = [images[at : at + share] for at in range(0, len(images), share)]
    jobs = ((partial(_read, each, language, shape), len(shares) > 1) for each in shares)
    found: list[list[OcrWord]] = []
    paragraph = line = 0
    for table in chain.from_iterable(tables() for tables in run_ahead(jobs)):
        found.append([])
        for level, *_, left, top, width, height, confidence, text in (
            row.split("\t") for row in table
        ):
            paragraph += level == "3"
            line += level == "4"
            if text := text.strip():
                box = int(left), int(top), int(left) + int(width), int(top) + int(height)
                percent = max(0, round(float(confidence)))
                found[-1].append(OcrWord(text, percent, *box, paragraph, line))
    return found


def _read(images: Sequence[Image], language: str, shape: str) -> list[list[str]]:
    layout = "3" if shape == "page" else "6"
    options = ("-l", PACKS.get(language, language), "--psm", layout, *_OPTIONS.split())
    try:
        return PROCESSES.read(images, options, TIMEOUT, _answers_at_once(shutil.which("tesseract")))
    except subprocess.CalledProcessError as error:
        raise _death(error.returncode, error.stderr.decode(errors="replace")) from error
    except subprocess.TimeoutExpired as error:
        raise TesseractFailure(f"Tesseract hung for {TIMEOUT:g} seconds") from error
    except OSError as error:
        raise TesseractFailure(
            f"Tesseract could not be given the page ({error.strerror or error})"
        ) from error


@cache
def _answers_at_once(program: str | None) -> bool:
    """Version 4 and early builds of 5 hold back their output until they exit."""
    version = re.search(r"(\d+)\.(\d+)", "".join(_ask("--version")[:1]))
    return version is not None and tuple(map(int, version.groups())) >= (5, 1)


def _death(status: int, said: str) -> TesseractFailure | MissingTesseractError:
    said = " ".join(_PROGRESS.sub("", said).split())
    if unloaded := _NOT_LOADED.match(said):
        require(pack := unloaded[1])  # which has the message for a pack that is not there at all
        return MissingTesseractError(
            f"Tesseract's language pack {pack} is damaged: it said “{unloaded[0][-_QUOTED:]}”. "
            f"Remove the pack, and install it again with: {install_command((pack,))}"
        )
    quoted = f" and said “{said[-_QUOTED:]}”" if said else ""
    return TesseractFailure(f"Tesseract died with status {status}{quoted}")
