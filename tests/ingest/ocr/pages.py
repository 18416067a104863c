"""Pages of our own making, and what cameras and scanners do to them."""

import re
import textwrap
from collections import Counter

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from referee.ingest.ocr.pool import read_pages
from referee.ingest.options import ReadOptions

ENGLISH = (
    "Each captain starts with three barrels and a small boat. On your turn, sail to the next "
    "harbour and trade with the merchant who lives there. If the tide is low, the boat stays "
    "behind and you must discard a barrel. The first captain to light all four beacons wins."
)
FRENCH = (
    "Chaque capitaine commence avec trois tonneaux et une petite barque. Pendant votre tour, "
    "naviguez vers le port suivant et marchandez avec son gardien. Si la mer est basse, la barque "
    "reste au quai et vous perdez un tonneau. Le premier qui allume les quatre phares gagne."
)


def font(size=26):
    return ImageFont.load_default(size)


def page(text=ENGLISH, size=(800, 520), columns=50, ink="black", paper="white"):
    image = Image.new("RGB", size, paper)
    ImageDraw.Draw(image).text((50, 90), textwrap.fill(text, columns), ink, font(), spacing=12)
    return image


def photographed(image):
    """From an angle, on a dark table, half in a shadow."""
    width, height = image.size
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * image.size
    seen = np.float32([[0.16, 0.05], [0.9, 0.13], [0.97, 0.88], [0.04, 0.96]]) * image.size
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(seen))
    photo = cv2.warpPerspective(np.asarray(image.convert("L")), matrix, image.size, borderValue=50)
    light = np.linspace(0.9, 0.6, width) * np.where(np.arange(width) > width / 2, 0.55, 1)
    grain = np.random.default_rng(0).normal(0, 2, (height, width))
    return Image.fromarray((photo * light + grain).clip(0, 255).astype(np.uint8))


def read(image, **options):
    (sheet,) = read_pages([(1, image)], ReadOptions(**options))
    return sheet


def text_of(words):
    return " ".join(placed.word.text for placed in words)


def error(found, truth):
    """The share of words missed or invented."""
    found, truth = (Counter(re.findall(r"\w+", text.lower())) for text in (found, truth))
    return 1 - 2 * (found & truth).total() / (found.total() + truth.total())
