import pytest

from referee.ingest.gather import gather


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Harbour_Rules_v2.pdf", "harbour"),
        ("harbour-reference-cards-fr.pdf", "harbour"),
        ("mill-of-cards.pdf", "mill-of-cards"),
        ("Cards and Sacks.md", "cards-and-sacks"),
    ],
)
def test_a_file_names_its_game(tmp_path, name, game):
    assert [found.game for found in gather([tmp_path / name])] == [game]
