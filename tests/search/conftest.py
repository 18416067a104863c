import pytest

from referee.library.index import Index
from referee.library.source import Passage, Source
from referee.rules.digest import Digest
from referee.text.language import language_of


@pytest.fixture
def book(tmp_path):
    """An index of our own passages: each argument is one file, a list of texts or of passages."""

    def source(number, given):
        fields = [each if isinstance(each, dict) else {"text": each} for each in given]
        passages = [
            Passage(**{"id": f"{number}-{at}", "kind": "rule", "raw": ""} | each)
            for at, each in enumerate(fields)
        ]
        language = language_of(" ".join(passage.text for passage in passages)) or "en"
        return Source(
            file=f"{number}.txt", sha256="", language=language, pages=None, passages=passages
        )

    return lambda *files: Index.build(
        [source(*each) for each in enumerate(files)], Digest(tmp_path)
    )
