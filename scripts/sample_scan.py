"""Draw docs/sample-scan.png: a player aid in our own words, as a tired scanner would give it.

Usage: python scripts/sample_scan.py FONT.ttf BOLD.ttf
"""

import sys
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

TITLE = "Astronuts : le destin, quand le premier dé fait 3"
ROWS = (
    "3-1 Orks agressifs : ils disparaissent si votre dé atteint 3.",
    "3-2 Animaux gigantesques : ils disparaissent si votre dé atteint 2.",
    "3-3 Autochtones flottants : les calmer vous prend une action.",
    "3-4 Autochtones avides d'argent : payer un NUT pour toute extraction.",
    "3-5 Inspecteur des impôts : la colonisation coûte un NUT de plus.",
    "3-6 Autochtones affectueux : le décollage prend une action de plus.",
)
SIZE, SKEW = (1500, 760), 1.8


def main(regular: str, bold: str) -> None:
    page = Image.new("L", SIZE, 240)
    pen, dice = ImageDraw.Draw(page), Random(34)
    pen.text((90, 80), TITLE, font=ImageFont.truetype(bold, 42), fill=25)
    for place, row in enumerate(ROWS):
        pen.text((90, 200 + 80 * place), row, font=ImageFont.truetype(regular, 34), fill=35)
    for _ in range(400):
        pen.point((dice.randrange(SIZE[0]), dice.randrange(SIZE[1])), fill=90)
    page = page.rotate(SKEW, Image.Resampling.BICUBIC, fillcolor=240)
    page = page.filter(ImageFilter.GaussianBlur(0.8)).quantize(16)
    page.save(Path(__file__).parent.parent / "docs" / "sample-scan.png", optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
