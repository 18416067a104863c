import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.edit_buffer import EditBuffer
from referee.ingest.document import Line
from referee.library.source import Edit

# Enough damage to show that a text came from OCR with the wrong language.
DAMAGE = {
    "fr": "Le meunier recoit sa recolte, meme tres tot, et I'apporte derriere la riviere.",
    "en": "The miller retums the wheat and draws anotber card from the rnarket.",
}


def clean(text, language="fr", vocabulary=frozenset(), damaged=True):
    lines = [Line(text), Line(DAMAGE.get(language, "") if damaged else "")]
    return Cleaner(lines, language, vocabulary).clean(text)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("chague berger gui dort", "chaque berger qui dort"),
        ("il vend I'orge et Vargent", "il vend l'orge et l'argent"),
        ("la derniére riviere", "la dernière rivière"),
        ("une deécision préciseée", "une décision précisée"),
        ("un mou-\nlin et un pê-\n\ncheur", "un moulin et un pêcheur"),
        ("prenez celui-\nci et rangez-\nles", "prenez celui-ci et rangez-les"),
        ("il passe atravers le gué", "il passe à travers le gué"),
        ("il ne parle quavec le meunier", "il ne parle qu'avec le meunier"),
        ("donnez un sac a votre voisin", "donnez un sac à votre voisin"),
        ("donnez un sac 4 votre voisin", "donnez un sac à votre voisin"),
        ("Il part. II peut revenir", "Il part. Il peut revenir"),
        ("dés que le four chauffe", "dès que le four chauffe"),
        ("posez le pain de c6té", "posez le pain de côté"),
        ("% le four est chaud |\net le pain cuit", "le four est chaud et le pain cuit"),
        ("prenez le. sac, s'il'y en a", "prenez le sac, s'il y en a"),
        ("pour ranger' les sacs, ‘tournez la roue", "pour ranger les sacs, tournez la roue"),
        ("GRANDE MQ'SSQN\nLe blé est mûr.", "GRANDE MOISSON Le blé est mûr."),
        ("Vendez la moi\tsson au marc\tché.", "Vendez la moisson au marché."),
    ],
)
def test_french_damage_is_repaired(raw, expected):
    assert clean(raw).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "Le joueur a la possibilité de passer.",
        "Il a son propre moulin, et celui qui a 4 sacs gagne.",
        "Si vous obtenez un 4 la roue tourne.",
        "Prenez 4 sacs et lancez les dés que vous voulez.",
        "Cueillez le gui, le houx, etc.",
        "Payez B écus ou 1O sacs au ler tour.",
        "Vendez à Bruno ou à Zorglub.",
        "Dites ‘farine’ ou 'moulin' aux joueurs.",
        "Lancez 2d6 puis un d8.",
        "Le score baisse de\n- 2 points.",
        "Voyez www.moulin-a-vent.example pour la suite.",
    ],
)
def test_what_may_be_right_is_left_even_in_a_damaged_text(text):
    assert clean(text).text == text.replace("\n", " ")


def test_english_damage_is_repaired():
    buffer = clean("Ifyou pass, can | play on my next tum?", "en")
    assert buffer.text == "If you pass, can I play on my next turn?"


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("the phyer woukl pay if he doesnt pass", "the player would pay if he doesn't pass"),
        ("draw À card if it ks red", "draw a card if it is red"),
        ("if you pass, vou lose", "if you pass, you lose"),
        (
            "top ofthe pile of the mill, " * 3 + "of the " * 3,
            "top of the pile of the mill, " * 3 + "of the " * 3,
        ),
        (
            "a settlement, or a settlement by a sctflement",
            "a settlement, or a settlement by a settlement",
        ),
        ("Fire in an arc if you are near 1 mill.", "Fire in an arc if you are near 1 mill."),
    ],
)
def test_english_misreadings(raw, expected):
    assert clean(raw, "en").text == expected.strip()


def test_the_games_own_words_are_never_corrected():
    assert clean("un sac de farlne").text == "un sac de farine"
    assert clean("un sac de farlne", vocabulary=frozenset({"farlne"})).text == "un sac de farlne"


def test_a_sound_text_keeps_its_typing_mistake():
    text = "Le meunier a une charrette | il la remplit de farinne a son retour."
    buffer = clean(text, damaged=False)
    assert (buffer.text, buffer.edits) == (text, [])


def test_another_language_gets_no_lexical_repair():
    assert clean("Der Müller gui nimmt Ge-\ntreide", "deu").text == "Der Müller gui nimmt Getreide"


def test_markup_and_ligatures_go_from_any_text():
    raw = "**Mill:** the ﬁ rst <u>sack</u> is $2 \\times 3$, the staﬀ take the 4^{th}"
    expected = "Mill: the first sack is 2 × 3, the staff take the 4th"
    assert clean(raw, "en", damaged=False).text == expected


def test_a_letter_spaced_title_is_read_as_words():
    assert clean("T H E L A S T H A R V E S T", "en", damaged=False).text == "THE LAST HARVEST"


def test_each_edit_is_kept_with_its_place():
    buffer = clean("pour chague sac")
    assert buffer.edits == [(5, Edit("chague", "chaque", "spelling"))]
    assert buffer.raw == "pour chague sac"


@given(st.text("ab \n", max_size=40))
def test_a_draft_knows_where_its_characters_came_from(raw):
    buffer = EditBuffer(raw)
    buffer.sub(r"\s+", "", None)
    buffer.sub("a", "xyz", "test")
    assert len(buffer.origin) == len(buffer.text)
    assert "".join(raw[at] for at in buffer.origin) == "".join(raw.split()).replace("a", "aaa")
