"""Draw the sample scans of docs/: pages in our own words, as a tired scanner would give them.

Usage: python scripts/sample_scans.py FONT.ttf BOLD.ttf
"""

import sys
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

DOCS = Path(__file__).parent.parent / "docs"
# Each page's title, then its lines.
PAGES = {
    "sample-scan.png": (
        "Astronuts : le destin, quand le premier dé fait 3",
        "3-1 Orks agressifs : ils disparaissent si votre dé atteint 3.",
        "3-2 Animaux gigantesques : ils disparaissent si votre dé atteint 2.",
        "3-3 Autochtones flottants : les calmer vous prend une action.",
        "3-4 Autochtones avides d'argent : payer un NUT pour toute extraction.",
        "3-5 Inspecteur des impôts : la colonisation coûte un NUT de plus.",
        "3-6 Autochtones affectueux : le décollage prend une action de plus.",
    ),
    "orchard.png": (
        "Orchard Market",
        "With 2 or 3 players, deal 6 cards each. With 4 or 5 players, deal 5.",
        "The player who last ate an apple goes first.",
        "You may never hold more than 9 cards.",
        "A ladder costs 4 coins.",
        "Each pear tree scores 3 points, plus 2 points for each beehive.",
        "The first player to reach 30 points wins the game.",
    ),
}
SIZE, SKEW = (1500, 760), 1.8


def draw(lines: tuple[str, ...], regular: str, bold: str) -> Image.Image:
    title, *rows = lines
    page = Image.new("L", SIZE, 240)
    pen, dice = ImageDraw.Draw(page), Random(34)
    pen.text((90, 80), title, font=ImageFont.truetype(bold, 42), fill=25)
    for place, row in enumerate(rows):
        pen.text((90, 200 + 80 * place), row, font=ImageFont.truetype(regular, 34), fill=35)
    for _ in range(400):
        pen.point((dice.randrange(SIZE[0]), dice.randrange(SIZE[1])), fill=90)
    page = page.rotate(SKEW, Image.Resampling.BICUBIC, fillcolor=240)
    return page.filter(ImageFilter.GaussianBlur(0.8)).quantize(16)


if __name__ == "__main__":
    for name, lines in PAGES.items():
        draw(lines, *sys.argv[1:]).save(DOCS / name, optimize=True)
