"""Read plain text, inferring its paragraphs, lists, headings, cards and tables."""

import re
from itertools import groupby

from referee.ingest import prose
from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.document import Document, Line, Paragraph, Text, nest
from referee.ingest.heading_levels import with_levels
from referee.ingest.readers import limits
from referee.ingest.readers.language import label_languages
from referee.ingest.readers.plain import cards, columns, headings, noise, paragraphs, tables

_PIECE = re.compile(r"\n|(?<=\S)\t")


def read(text: str, language: str | None = None) -> Document:
    limits.check_pieces(text, _PIECE, "lines and cells")
    lines = (Line(line, number) for number, line in enumerate(text.split("\n"), 1))
    by_blank_lines = groupby(lines, key=lambda line: bool(line.text.strip()))
    runs = [Paragraph(list(run)) for is_filled, run in by_blank_lines if is_filled]
    language = label_languages(runs, language)
    cleaner = Cleaner([line for run in runs for line in run.lines], language)
    blocks: list[Text] = []
    for is_table, group in groupby(runs, key=lambda run: prose.is_tabbed(run.text)):
        alike = list(group)
        blocks += alike if is_table else _prose(alike, cleaner)
    found = tables.find_tables(headings.find_headings(blocks), cleaner.speller)
    return Document(nest(with_levels(found)), language, plain=True)


def _prose(runs: list[Paragraph], cleaner: Cleaner) -> list[Text]:
    lexicon = cleaner.speller.lexicon if cleaner.speller else None
    lines = paragraphs.plain_lines(runs)
    scattered = paragraphs.has_scattered_blanks(lines)
    noise.mark_noise(lines, lexicon, cleaner.damaged)
    if lexicon and cleaner.damaged:
        lines = columns.separate_cards(lines, lexicon)
    blocks = paragraphs.paragraphs(lines, scattered)
    return cards.as_cards(blocks) if scattered and cards.is_deck(blocks) else blocks
