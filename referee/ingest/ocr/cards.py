"""Detect a sheet of cards, and find each card's outline."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from referee.ingest.grouping import grouped
from referee.ingest.ocr.deskew import LETTER_HEIGHT
from referee.ingest.ocr.geometry import Array, View, rotation, translation
from referee.ingest.ocr.lines import Line, square_kernel

_MOST_LETTERS = 650  # on a card; a frame that holds more is a page of a booklet
_NARROWEST = 8 * LETTER_HEIGHT  # anything less is a cell of a table
_WIDEST = 62 * LETTER_HEIGHT


class Card(NamedTuple):
    x: float  # of its centre
    y: float
    width: float
    height: float
    angle: float = 0  # degrees clockwise

    @property
    def sides(self) -> tuple[float, float]:
        return min(self.width, self.height), max(self.width, self.height)

    @property
    def is_card_shaped(self) -> bool:
        short, long = self.sides
        return _NARROWEST <= short <= _WIDEST and long <= 1.9 * short

    @property
    def corners(self) -> Array:
        return cv2.boxPoints(((self.x, self.y), (self.width, self.height), self.angle))

    def holds(self, points: Array) -> Array:
        across, down = np.abs((points - (self.x, self.y)) @ rotation(self.angle)[:2, :2].T).T
        return np.asarray((across < self.width / 2) & (down < self.height / 2))

    def cut_from(self, sheet: View) -> View:
        corner = (
            translation(self.width / 2, self.height / 2)
            @ rotation(self.angle)
            @ translation(-self.x, -self.y)
        )
        return sheet.warped(corner, (0, 0, self.width, self.height))


def find_cards(grey: Array, level: list[Line], sideways: list[Line]) -> list[Card]:
    """The cards of a deskewed sheet, row by row; none on a page of rules.

    `sideways` are the lines of the transposed sheet.
    """
    boxes = [line.letters for line in level if line.is_text]
    boxes += [line.letters[:, [1, 0, 3, 2]] for line in sideways if line.is_text]
    if not boxes:
        return []
    letters = np.vstack(boxes)
    centres = letters[:, :2] + letters[:, 2:] / 2
    cards = _best_set(_outlines(grey), centres) or _best_set(_grid(centres), centres, fewest=6)
    from_top = sorted(cards, key=lambda card: card.y)
    rows = grouped(from_top, lambda row, card: card.y - row[0].y <= card.sides[0] / 2)
    return [card for row in rows for card in sorted(row)]


def _best_set(shapes: list[Card], letters: Array, fewest: int = 2) -> list[Card]:
    """The shapes of one size that hold nearly all the letters between them, or none."""
    held = {card: int(card.holds(letters).sum()) for card in shapes if card.is_card_shaped}
    largest_first = sorted(held, key=lambda card: -card.width * card.height)
    best: list[Card] = []
    most = 0.7 * len(letters)
    for model in largest_first:
        cards: list[Card] = []
        for card in largest_first:
            alike = all(0.88 < a / b < 1.14 for a, b in zip(card.sides, model.sides, strict=True))
            centre = np.array([card[:2]])
            if alike and held[card] and not any(other.holds(centre)[0] for other in cards):
                cards.append(card)
        counts = [held[card] for card in cards]
        room = _MOST_LETTERS if len(cards) >= 4 else _MOST_LETTERS / 2
        printed = sum(count >= 15 for count in counts)
        if printed >= fewest and sum(counts) > most and np.median(counts) <= room:
            best, most = cards, 1.02 * sum(counts)
    return best


def _outlines(grey: Array) -> list[Card]:
    """Find closed rectangles: frames, cells of cutting lines, or the cards' own edges."""
    step = 3
    small = cv2.resize(grey, None, None, 1 / step, 1 / step, cv2.INTER_AREA)
    edges = cv2.dilate(cv2.Canny(small, 30, 70), square_kernel(3))
    shapes = []
    for gap in (1, max(small.shape) / 80):  # the second bridges dashes
        closed = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, square_kernel(gap))
        for contour in cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(contour) < small.size / 150:
                continue
            (x, y), (width, height), angle = cv2.minAreaRect(contour)
            if cv2.contourArea(cv2.convexHull(contour)) > 0.92 * width * height:
                quarters = round(angle / 90)
                width, height = (height, width) if quarters % 2 else (width, height)
                width, height = step * (width + 2), step * (height + 2)
                shapes.append(Card(step * x, step * y, width, height, angle - 90 * quarters))
    return shapes


def _grid(letters: Array) -> list[Card]:
    """Infer a grid of cards from wide, evenly spaced gutters, for sheets with no outlines."""
    grids = [
        [Card(x, y, width, height) for x, y in product(columns, rows)]
        for (width, columns), (height, rows) in product(*map(_even_cuts, letters.T))
    ]
    # Prefer a playing card's proportions, or titles would be cut from their texts.
    shapes = [(abs(grid[0].sides[1] / grid[0].sides[0] - 1.4), grid) for grid in grids]
    return min(shapes)[1] if shapes else []


def _even_cuts(places: Array) -> list[tuple[float, list[float]]]:
    """Each way to cut one axis into equal slots that miss the letters: pitch and centres."""
    places = np.sort(places)
    first, extent = places[0] - 2 * LETTER_HEIGHT, places[-1] - places[0] + 4 * LETTER_HEIGHT
    found = []
    for count in range(2, 9):
        spare, before = np.meshgrid(np.linspace(0, 0.8, 33), np.linspace(0, 1, 17))
        pitch = (extent / (count - spare)).reshape(-1, 1)
        start = first - (before * spare).reshape(-1, 1) * pitch
        cuts = start + pitch * np.arange(1, count)
        after = np.searchsorted(places, cuts).clip(1, len(places) - 1)
        clearance = np.minimum(cuts - places[after - 1], places[after] - cuts).min(axis=1)
        best = clearance.argmax()
        if clearance[best] >= 2 * LETTER_HEIGHT and (np.diff(after[best]) > 0).all():
            middles = start[best] + pitch[best] * (np.arange(count) + 0.5)
            found.append((float(pitch[best, 0]), middles.tolist()))
    return found
