"""Former names of `page`."""

from referee.ingest.page import Page, PlacedWord

Sheet = Page
Placed = PlacedWord
