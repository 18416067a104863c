import threading

import pytest
from PIL import Image

from referee.ingest import threads
from referee.ingest.gather import gather
from referee.ingest.parallel import read_in_order


def test_photos_are_read_together_and_other_files_in_their_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 2)
    for name in ("1.png", "2.png"):
        Image.new("L", (8, 8)).save(tmp_path / name)
    (tmp_path / "3.txt").write_text("Sail.")
    both = threading.Barrier(2, timeout=60)

    def read(found):
        if found.file == "3.txt":
            return threading.current_thread()
        both.wait()
        raise ValueError(found.file)

    results = read_in_order(list(gather([tmp_path])), read)
    for name in ("1.png", "2.png"):
        with pytest.raises(ValueError, match=name):
            next(results)[1]()
    assert next(results)[1]() is threading.current_thread()
