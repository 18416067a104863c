"""Tesseract is kept running through an ingest, and reads as it does when started for each image."""

import os
import shutil
import subprocess

import pytest

from referee import Referee
from referee.ingest.ocr import tesseract
from tests.ingest.ocr.pages import page

TEXTS = ["Draw two cards", "", "Lose one barrel"]


@pytest.fixture
def started(monkeypatch):
    """Each Tesseract that was started to read images."""
    children, start = [], subprocess.Popen

    def recorded(command, **options):
        child = start(command, **options)
        if "stdin" in command:
            children.append(child)
        return child

    monkeypatch.setattr(subprocess, "Popen", recorded)
    return children


@pytest.fixture
def one_core(monkeypatch):
    monkeypatch.setattr(tesseract, "cores_to_use", lambda: 1)


def read(*texts):
    return tesseract.recognise([page(text).convert("L") for text in texts], "en")


def said(found):
    return [" ".join(word.text for word in words) for words in found]


def test_one_process_reads_image_after_image_and_is_then_stopped(started, one_core):
    with tesseract.PROCESSES.kept_running():
        first = read(*TEXTS)
        assert said(read("Sail away")) == ["Sail away"] and read(*TEXTS) == first
        assert [child.poll() for child in started] == [None]
    assert said(first) == TEXTS and started[0].poll() is not None


def test_images_read_alike_on_one_core_and_on_several(monkeypatch, started):
    readings = []
    for cores in (1, 3):
        monkeypatch.setattr(tesseract, "cores_to_use", lambda cores=cores: cores)
        readings.append(read(*TEXTS))
    assert readings[0] == readings[1] and len(started) == 4
    assert readings[0][0][0].line < readings[0][2][0].line


def test_a_process_that_died_while_idle_costs_no_page(started):
    with tesseract.PROCESSES.kept_running():
        read("Sail away")
        started[0].kill()
        started[0].wait()
        assert said(read("Sail home")) == ["Sail home"]


def test_an_ingest_leaves_no_process_and_no_file(started, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    page().save(tmp_path / "scan.png")
    assert not Referee().ingest(tmp_path / "scan.png").failures
    assert started and all(child.poll() is not None for child in started)
    assert not list(scratch.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="stands a shell script in for Tesseract")
def test_a_version_that_answers_only_as_it_exits_is_not_waited_for(tmp_path, monkeypatch):
    script = tmp_path / "tesseract"
    script.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && echo tesseract 4.1.1 && exit\n'
        f'printf "%s\\n" "$("{shutil.which("tesseract")}" "$@")"\n'
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(tesseract, "TIMEOUT", 20)
    with tesseract.PROCESSES.kept_running():
        assert said(read("Sail away")) + said(read("Sail home")) == ["Sail away", "Sail home"]
