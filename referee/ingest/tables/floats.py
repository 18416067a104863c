"""Put a table that floats beside the text after the sentence that announces it."""

from referee.ingest.document import Block, Heading, Paragraph, Table


def after_lead_ins(blocks: list[Block]) -> list[Block]:
    """A section may end in a colon, while its table is set to the right and so is read later."""
    blocks = list(blocks)
    waiting: int | None = None  # the latest paragraph that announces something in vain
    for at in range(1, len(blocks)):
        above, block = blocks[at - 1], blocks[at]
        if isinstance(block, Heading) and _announces(above):
            waiting = at - 1
        elif isinstance(block, Table) and waiting is not None:
            is_named = isinstance(above, Heading) or _announces(above)
            if not is_named and _stands_beside(block, blocks[waiting]):
                blocks.insert(waiting + 1, blocks.pop(at))
            waiting = None
    return blocks


def _announces(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.text.endswith(":")


def _stands_beside(table: Table, text: Block) -> bool:
    words = [word for row in table.rows for line in row.lines for word in line.words]
    if not (words and isinstance(text, Paragraph) and text.lines[-1].words):
        return False
    end = text.lines[-1].words[-1]
    left, top = (min(word.box[side] for word in words) for side in (0, 1))
    bottom = max(word.box[3] for word in words)
    return end.page == words[0].page and end.box[2] < left and top < end.box[3] < bottom
