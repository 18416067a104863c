from referee import Referee

SPANISH = (
    "Cada jugador recibe tres barcos, una linterna y siete monedas. El jugador más joven empieza "
    "la partida. Un barco pesca dos arenques cuando navega, o cuatro cuando su linterna está "
    "encendida. El mercado paga monedas por cada barril, justo antes de la tormenta, y justo "
    "después los barcos vuelven al puerto. Gana quien tenga mucho dinero cuando termine el faro."
)


def test_typed_text_in_a_third_language_is_left_as_it_is(tmp_path):
    (tmp_path / "puerto.txt").write_text(SPANISH, "utf-8")
    Referee().ingest(tmp_path / "puerto.txt")
    (passage,) = Referee().export("puerto").passages
    assert (passage.text, passage.doubts) == (SPANISH, ())
