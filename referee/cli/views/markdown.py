"""Format a cleaned rulebook as Markdown, to read or to print."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest

from referee.api.upkeep.reports import Export, ExportedPassage, NumberReport
from referee.library.cells import cell_spans
from referee.library.source import NON_RULE_KINDS
from referee.text.dice import DICE, dice_named
from referee.text.encoding import printable
from referee.text.row_keys import leading_key
from referee.text.words import slug, words

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]|^[+=-]")
_LIKE_AN_ITEM = re.compile(r"^(\d{1,9})([.)])(?= |$)")
_NUMBERED = re.compile(r"(\d{1,2})[.)] ")
_AFTER_KEY = re.compile(r"^(?: ?[:.)–-](?= ))? ")
_LAST_VALUE = re.compile(r"(\D.*) ([-+]?\d\S{0,8}|Auto)")
_ROLES = {"errata": "Errata", "faq": "FAQ"}
_DOUBT = "\ue000"  # stands for the mark while the text is escaped


def markdown(rulebook: Export) -> str:
    is_unnamed = rulebook.name == rulebook.game
    name = rulebook.name.replace("-", " ").title() if is_unnamed else rulebook.name
    blocks = [f"# {_escaped(name)}"]
    house = _house_rules(rulebook)
    unplaced = dict(house)
    files = [list(group) for _, group in groupby(rulebook.passages, lambda each: each.file)]
    for passages in files:
        if role := _ROLES.get(passages[0].role):
            blocks.append(f"## {role}: {_escaped(passages[0].file)}")
        kept = _passages_to_show(passages, rulebook.name)
        depth = min((len(each.section) for each in kept if each.kind == "heading"), default=0)
        is_deck = all(each.kind == "card" for each in kept) and any(map(_name, kept))
        draw = _card if is_deck else _block
        for is_table, group in _groups(kept):
            level = 2 + bool(role) + len(group[0].section) - depth
            blocks.append(_table(group) if is_table else draw(group[0], level))
            here = {id for each in group for id in (each.id, *each.rules)}
            for rule_text in [rule_text for rule_text, about in unplaced.items() if about & here]:
                blocks.append(f"> **House rule.** {rule_text}")
                del unplaced[rule_text]
    if house:
        blocks += ["## House rules", "These are the players' own, and no part of the rulebook."]
        blocks.append("\n".join(f"- {rule_text}" for rule_text in house))
    text = "\n\n".join(blocks)
    if _DOUBT in text:
        text += f"\n\n---\n\n{_DOUBT} marks a digit that the scan leaves in doubt."
    return text.replace(_DOUBT, r"\[?\]")


def _house_rules(rulebook: Export) -> dict[str, set[str]]:
    """Each house rule as a sentence, with the passages and rules that it is about."""

    def rule_text(number: NumberReport) -> str:
        was = "which the text has lost" if number.default is None else f"not {number.default}"
        return _escaped(f"{number.title}: {number.name.replace('_', ' ')} = {number.value}, {was}.")

    numbers = {rule_text(number): {number.rule} for number in rulebook.numbers}
    return numbers | {_escaped(note.text): set(note.about) for note in rulebook.notes}


def _passages_to_show(passages: list[ExportedPassage], name: str) -> list[ExportedPassage]:
    """The passages less noise, the game's own name, and header rows that their tables show."""
    kept = [each for each in passages if each.kind not in NON_RULE_KINDS]

    def is_shown_elsewhere(heading: ExportedPassage, after: ExportedPassage | None) -> bool:
        is_header = after and after.columns and after.section == heading.section
        return bool(is_header) or (heading is kept[0] and slug(heading.text) == slug(name))

    return [
        each
        for each, after in zip_longest(kept, kept[1:])
        if each.kind != "heading" or not is_shown_elsewhere(each, after)
    ]


def _groups(passages: list[ExportedPassage]) -> Iterator[tuple[bool, list[ExportedPassage]]]:
    """Group the rows of each table. A lone line that starts with a number is no table."""
    for shared, run in groupby(passages, _table_of):
        first, *rest = run
        if shared and (rest or first.columns or first.dice):
            yield True, [first, *rest]
        else:
            yield from ((False, [each]) for each in (first, *rest))


def _table_of(passage: ExportedPassage) -> tuple[object, ...]:
    """A key that the rows of one table share; empty for any other passage."""
    if passage.kind == "table_row" and _has_cells(passage):
        return passage.section, passage.columns, passage.dice and passage.heading
    is_tabular = passage.columns or passage.dice or _split_key(passage.text)
    if passage.kind != "table_row" or not is_tabular:
        return ()
    return passage.section, passage.columns if len(passage.columns) > 2 else passage.dice


def _table(rows: list[ExportedPassage]) -> str:
    dice, header = rows[0].dice or "", rows[0].columns
    if "d" in dice and len(header) <= 2:  # a table within a table leaves its own header behind
        is_other = not header or (DICE.fullmatch(header[0]) and dice_named(header[0]) != [dice])
        header = (dice.upper(), "Result") if is_other else header
    header = header or (("Roll", "Result") if dice == "pair" else ("", ""))
    header += ("",) * (max(len(row.cells) * _has_cells(row) for row in rows) - len(header))
    lines = [header, *(_row(row, len(header)) for row in rows)]
    drawn = [f"| {' | '.join(map(_escaped, cells))} |" for cells in lines]
    return "\n".join([drawn[0], "|" + "---|" * len(header), *drawn[1:]])


def _has_cells(row: ExportedPassage) -> bool:
    """Whether its cells can be drawn. Format 1 has none, and OCR leaves ragged ones."""
    is_whole = len(row.cells) > 1 and all(row.cells)
    return bool(row.cells and row.columns) or (
        is_whole and words(row.text) == words(" ".join(row.cells))
    )


def _row(row: ExportedPassage, count: int) -> tuple[str, ...]:
    if not _has_cells(row):
        return _cells(_with_doubt_marks(row), count)
    spans = zip(row.cells, cell_spans(row.text, row.columns, row.cells), strict=True)
    cells = tuple(_with_doubt_marks(row, *span) if span else cell for cell, span in spans)
    return cells + ("",) * (count - len(cells))


def _cells(text: str, count: int) -> tuple[str, ...]:
    """Split a row into `count` cells. If unclear it stays whole, so no column is guessed."""
    cells = tuple(text.split(" | "))
    if len(cells) == count:
        return cells
    if count == 2 and (keyed := _split_key(text)):
        return keyed
    if count == 2 and (found := _LAST_VALUE.fullmatch(text)):
        return found.groups()
    whole, blanks = " · ".join(cells), ("",) * (count - 1)
    return (*blanks, whole) if count == 2 else (whole, *blanks)


def _split_key(text: str) -> tuple[str, str] | None:
    """A row's key and the rest of it, if it starts with a key."""
    key = leading_key(text)
    if not key or not key.rest or not text.startswith(key.written):
        return None
    return key.written, _AFTER_KEY.sub("", text.removeprefix(key.written))


def _block(passage: ExportedPassage, level: int) -> str:
    text = _with_doubt_marks(passage)
    if passage.kind == "heading":
        return f"{'#' * max(2, min(6, level))} {_escaped(text.rstrip(' :'))}"
    lead, *items = text.split(" • ")
    lines = [_with_title(passage, lead), *(f"- {_escaped(item)}" for item in items)]
    if passage.kind == "example":
        return "\n".join(f"> {line}" for line in lines)
    if numbered := _NUMBERED.match(text):
        lines[0] = _escaped(lead[numbered.end() :])
        return f"{numbered[1]}. " + "\n    ".join(lines)
    return "- " + "\n  ".join(lines) if passage.kind in ("card", "table_row") else "\n".join(lines)


def _card(passage: ExportedPassage, level: int) -> str:
    """A card as a section of its own, for a file of nothing but cards."""
    text, title = _with_doubt_marks(passage), _legible_title(passage)
    if title and text.startswith(f"{title} "):
        text = text.removeprefix(title)
    lead, *items = text.split(" • ")
    head = f"{'#' * min(6, level)} {_name(passage) or '(Untitled card)'}"
    return "\n".join([head, "", _escaped(lead), *(f"- {_escaped(item)}" for item in items)])


def _name(passage: ExportedPassage) -> str | None:
    if title := _legible_title(passage):
        return _escaped(title)
    return f"{_escaped(passage.our_title)} (our title)" if passage.our_title else None


def _legible_title(passage: ExportedPassage) -> str | None:
    """The passage's heading, or None if half of it is in doubt."""
    title = passage.heading or ""
    doubts = passage.doubts if passage.text.startswith(title) else ()
    doubtful = sum(min(each.end, len(title)) - min(each.start, len(title)) for each in doubts)
    return title if 2 * doubtful < len(title) else None


def _with_title(passage: ExportedPassage, text: str) -> str:
    """The text with the passage's own title in bold, if it has one."""
    title = _legible_title(passage)
    if not title and passage.our_title:
        return f"*{_name(passage)}* {_escaped(text)}"
    if not title or title in passage.section[-1:] or title == text:
        return _escaped(text)
    if text.startswith(title) and not text[len(title)].isalnum() and title[-1].isalnum():
        rest = _escaped("x" + text[len(title) :])[1:]  # escaped as in mid-line, with its space kept
        return f"**{_escaped(title)}**{rest}"
    return f"**{_escaped(title)}** {_escaped(text)}" if passage.kind == "card" else _escaped(text)


def _with_doubt_marks(passage: ExportedPassage, start: int = 0, end: int | None = None) -> str:
    end = len(passage.text) if end is None else end
    digits = (doubt.end for doubt in passage.doubts if doubt.reason == "digit")
    cuts = [start, *sorted(at for at in digits if start < at <= end), end]
    pieces = (passage.text[first:last] for first, last in pairwise(cuts))
    return " ".join(_DOUBT.join(piece.replace(_DOUBT, "") for piece in pieces).split())


def _escaped(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return _LIKE_AN_ITEM.sub(r"\1\\\2", escaped)
