"""Short ways from a text or a line to its passages, for tests of the stages in between."""

from referee.ingest import dice_tables, structure
from referee.ingest.document import Block


def passages_of_text(reader, text, language):
    document = reader.read(text)
    document.language = language
    return structure.cut(dice_tables.find(structure.shape(document))[0], language)


def passages_of_line(line, language, is_row=False):
    return structure.cut([Block([line], "row" if is_row else "text")], language)
