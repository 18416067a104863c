from dataclasses import replace

import pytest

from referee.ingest.readers import plain
from referee.ingest.structure import cut, shape


@pytest.fixture(scope="session")
def passages_of():
    def passages_of(text, language="fr"):
        return cut(shape(replace(plain.read(text), language=language)), language)

    return passages_of
