import pytest

from referee.ingest.readers import plain
from tests.ingest.reading import passages_of_text


@pytest.fixture(scope="session")
def passages_of():
    return lambda text, language="fr": passages_of_text(plain, text, language)
