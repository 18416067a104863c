import pytest

from referee import Referee
from referee.answering import misprints
from referee.games import built_in

END = {"colonies": [12, 3], "nuts_left": 3}


def test_a_copy_with_another_number_is_pointed_out_until_it_is_set(tmp_path):
    (tmp_path / "end.txt").write_text(
        "La partie se termine également dès 12 colonies créées.", "utf-8"
    )
    referee = Referee()
    referee.ingest(tmp_path / "end.txt", "astronuts")
    (caveat,) = referee.rule("astronuts.game_end", END).ruling.caveats
    assert "set astronuts colonies_to_win=12" in caveat.text

    referee.set_numbers("astronuts", {"colonies_to_win": 12})
    ruling = referee.rule("astronuts.game_end", END).ruling
    assert [each.standing for each in ruling.caveats] == ["house_rule"]


@pytest.mark.parametrize("game", built_in())
def test_the_usual_texts_raise_none(five, game):
    rules = built_in()[game].digest.rules
    assert not list(misprints.caveats(five._rulebooks.open(game), rules, "en"))
