"""Keep Tesseracts running between images, since starting one takes as long as reading 50 words.

Each takes the names of image files on its input, and answers with rows of tab-separated values.
"""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import IO, TYPE_CHECKING

from referee.ingest.threads import cores

if TYPE_CHECKING:
    from PIL.Image import Image

Options = tuple[str, ...]

_STREAMING = ("stdin", "stdout", "-c", "stream_filelist=1", "-c", "tessedit_create_tsv=1")
_BLANK = b"P5 8 8 255\n" + b"\xff" * 64


class Process:
    """One Tesseract, with a folder for its images and its messages."""

    def __init__(self, options: Options) -> None:
        self.options = options
        variables = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its own threads only slow it down
        if packs := variables.get("TESSDATA_PREFIX"):
            variables["TESSDATA_PREFIX"] = str(Path(packs).absolute())
        with ExitStack() as stack:
            folder = TemporaryDirectory(prefix="referee-", ignore_cleanup_errors=True)
            self._folder = Path(stack.enter_context(folder))
            (self._folder / "end.pgm").write_bytes(_BLANK)
            # It runs in the folder, since on Windows it cannot be sent a path with accents.
            with (self._folder / "messages").open("wb") as messages:
                self._child = subprocess.Popen(
                    ["tesseract", *_STREAMING, *options],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=messages,
                    cwd=self._folder,
                    env=variables,
                )
            assert self._child.stdin
            self._input = self._child.stdin
            stack.callback(self._end)
            self._rows: SimpleQueue[bytes] = SimpleQueue()
            Thread(target=self._listen, args=[self._child.stdout], daemon=True).start()
            self.stop = stack.pop_all().close

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def read(self, images: Sequence[Image], timeout: float, is_last: bool) -> list[list[str]]:
        """The rows of each image. It raises the errors of `subprocess.run`."""
        names = [f"{number}.tif" for number in range(len(images))]
        for name, image in zip(names, images, strict=True):
            image.save(self._folder / name)  # uncompressed; it reads a PGM byte by byte
        messages = self._folder / "messages"
        # Nothing marks the end of an image's rows but the first row of the next.
        self._send([*names, "end.pgm"], is_last)
        tables: list[list[str]] = []
        try:
            while len(tables) <= len(images):
                if not (row := self._rows.get(timeout=timeout)):
                    status = self._child.wait(timeout)
                    raise subprocess.CalledProcessError(
                        status, "tesseract", stderr=messages.read_bytes()
                    )
                if row.startswith(b"1\t"):
                    tables.append([])
                elif tables:
                    tables[-1].append(row.decode(errors="replace"))
        except Empty as error:
            raise subprocess.TimeoutExpired("tesseract", timeout) from error
        return tables[:-1]

    def _send(self, names: list[str], is_last: bool) -> None:
        with suppress(OSError):  # if it has died, its output ends too
            self._input.write("".join(f"{name}\n" for name in names).encode())
            self._input.flush()
            if is_last:
                self._input.close()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            for row in output:
                self._rows.put(row)
        self._rows.put(b"")

    def _end(self) -> None:
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            self._input.close()


class Processes:
    """The Tesseracts that are idle. None outlives the last `kept_running`."""

    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._keepers = 0
        self._lock = Lock()

    @contextmanager
    def kept_running(self) -> Iterator[None]:
        with self._lock:
            self._keepers += 1
        try:
            yield
        finally:
            with self._lock:
                self._keepers -= 1
            self._stop_spare()

    def read(
        self, images: Sequence[Image], options: Options, timeout: float, may_keep: bool
    ) -> list[list[str]]:
        """As `Process.read`. One that fails is stopped, so the next images get a new one."""
        with self._lock:
            alike = (each for each in self._idle if each.options == options and each.is_running)
            if process := next(alike, None):
                self._idle.remove(process)
        process = process or Process(options)
        try:
            tables = process.read(images, timeout, is_last=not may_keep)
        except BaseException:
            process.stop()
            raise
        if not may_keep:
            process.stop()
            return tables
        with self._lock:
            self._idle.insert(0, process)
        self._stop_spare()
        return tables

    def _stop_spare(self) -> None:
        with self._lock:
            most = 3 * cores() if self._keepers else 0
            self._idle, spare = self._idle[:most], self._idle[most:]
        for process in spare:
            process.stop()
