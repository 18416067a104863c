import pytest

from referee.ingest.readers import plain
from referee.ingest.structure import cut, shape


@pytest.fixture(scope="session")
def passages_of():
    return lambda text, language="fr": cut(shape(plain.read(text)), language)
