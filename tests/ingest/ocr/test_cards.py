import pypdfium2
from PIL import Image, ImageDraw

from tests.ingest.ocr.pages import ENGLISH, error, page, read, text_of

CARDS = [
    "Storm. Every boat at sea loses a barrel and drifts back to the last harbour.",
    "Market day. Sell any barrel for double the usual price, then draw again.",
    "Lookout. Peek at the top three cards of the deck and put them back as you like.",
    "Mutiny. Skip your next turn unless you hand a coin to each of the other captains.",
    "Full moon. The tide stays high until the end of this round, for all the boats.",
    "Old chart. Move straight to the island of your choice and light its beacon.",
]


def card(text, **colours):
    return page(text, (340, 470), 18, **colours)


def assert_cards(sheet, texts):
    assert len(sheet.cards) == len(texts) and not sheet.words
    for text in texts:
        found = min(sheet.cards, key=lambda card: error(text_of(card), text))
        assert error(text_of(found), text) < 0.1
        assert found[0].top < found[-1].top


def test_cards_thrown_on_the_glass_are_each_read_their_own_way_up():
    sheet = Image.new("RGB", (1200, 1200), "white")
    looks = [{"paper": "wheat"}, {"paper": "navy", "ink": "white"}]
    for n, angle in enumerate((3, 90, 178, 272)):
        turned = card(CARDS[n], **looks[n % 2]).rotate(
            angle, Image.BICUBIC, True, fillcolor="white"
        )
        x, y = 300 + n % 2 * 600, 300 + n // 2 * 600
        sheet.paste(turned, (x - turned.width // 2, y - turned.height // 2))
    assert_cards(read(sheet), CARDS[:4])


def test_cards_with_no_outline_are_cut_along_their_gutters():
    sheet = Image.new("RGB", (1020, 940), "white")
    for n, text in enumerate(CARDS):
        sheet.paste(card(text), (n % 3 * 340, n // 3 * 470))
    assert_cards(read(sheet), CARDS)


def test_two_boxes_on_a_page_of_rules_are_not_cards():
    image = page(f"{ENGLISH} {ENGLISH}", (800, 1150))
    for n in (0, 1):
        image.paste(card(CARDS[n]), (40 + 380 * n, 620))
        ImageDraw.Draw(image).rectangle((40 + 380 * n, 620, 380 + 380 * n, 1090), None, "black", 3)
    sheet = read(image)
    assert not sheet.cards
    assert error(text_of(sheet.words), " ".join([ENGLISH, ENGLISH, *CARDS[:2]])) < 0.05


def test_a_real_sheet_gives_each_card_with_its_number_first(shared):
    pdf = pypdfium2.PdfDocument(shared / "scans" / "phoneimpact-cards-fr.pdf")
    sheet = read(pdf[0].render(300 / 72).to_pil())
    assert [card[0].word.text.strip(".") for card in sheet.cards] == list("11234567")
