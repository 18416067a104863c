import pytest

from referee import Referee


@pytest.fixture
def sit():
    """A new sitting, after some lines that must all be accepted."""

    def sit(game, *lines, seed=1):
        sitting = Referee().table(game, new=True, seed=seed)
        for line in lines:
            reply = sitting.say(line)
            assert not reply.refused, (line, reply.headline)
            assert reply.status != "not_found", line
        return sitting

    return sit
