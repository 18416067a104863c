"""What cannot be read alone stays with what it follows, or is given it as a heading."""

import re
from dataclasses import dataclass, field, replace

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block
from referee.ingest.structure import small_tables
from referee.ingest.structure.small_tables import MOST_LINES

# How many characters stay together.
_SHORT_LIST = 330  # a lead-in and its items
_SHORT_ITEM, _LIST_OF_SHORT_ITEMS = 50, 800
_SHORT_LINE, _WITH_SEQUELS = 100, 450
_WITH_TABLE = 750  # a paragraph and its small table
# A lead-in that can head its items, and one that says nothing else.
_LONGEST_LEAD, _BARE_LEAD = 90, 50
_MOST_ITEMS = 40
_SEQUEL = re.compile(
    r"(?:Sinon|Autrement|Dans ce cas|Si ce n['’]est pas|Otherwise|If not|In th\w\w case)\b"
)
_BACK = re.compile(
    r"(?:Puis|Ce(?:s|tte|t|ci|la|ux-ci|lui-ci|lle-ci)?|Elles?|Ils|This|These|They|He|She)\b"
    r"|[^,.:]{0,40} (?:alors|ensuite|donc|then)\b"
)
_LINK = re.compile(r"\W{0,3}(?:et|ou|and|or)\W{0,3}", re.I)
_PROSE = ("text", "item")


@dataclass(slots=True)
class Group:
    block: Block
    text: str  # without markup
    lead: str | None = None  # the lead-in of the list that it is an item of
    only_leads: bool = False  # a few words that say nothing without their list
    example: bool = False
    is_table: bool = False  # a small one, whole
    items: list[int] = field(default_factory=list)  # the lines where an item that it took starts


def grouped(blocks: list[Block]) -> list[Group]:
    groups = _with_links(_with_whole_tables(blocks))
    result: list[Group] = []
    at = 0
    worked = False  # under the title of a worked example
    while at < len(groups):
        group = groups[at]
        at += 1
        announced = at < len(groups) and _is_prose(groups[at])
        if announced and prose.CALLOUT.fullmatch(group.text) and group.block.role != "margin":
            group.block.role = "text"
            if groups[at].block.role == "text":
                _absorb(group, [groups[at]])
                groups[at] = group  # it now leads whatever that paragraph led
                at += 1
        if group.block.role == "heading":
            worked = bool(prose.EXAMPLE.match(group.text))
        group.example = worked or bool(prose.EXAMPLE.match(group.text))
        if not _is_prose(group):
            result.append(group)
        elif result and _is_sequel(result[-1], group):
            starts_anew = prose.opening(group.text).isupper() and not prose.hangs(result[-1].text)
            if starts_anew and _is_listed(result[-1]):
                group.block.role = "item"
            _absorb(result[-1], [group])
        else:
            at += _lead(groups, at - 1)
            if result and _refers_back(result[-1], group):
                _absorb(result[-1], [group])
            else:
                result.append(group)
    return result


def _with_whole_tables(blocks: list[Block]) -> list[Group]:
    groups: list[Group] = []
    for rows in small_tables.tables(blocks):
        if not small_tables.is_small(rows):
            groups += (Group(replace(b, lines=list(b.lines)), unmarked(b.text)) for b in rows)
            continue
        block = small_tables.whole(rows)
        table = Group(
            block, unmarked(block.text), items=list(range(1, len(block.lines))), is_table=True
        )
        above = groups[-1] if groups and _is_prose(groups[-1]) and not groups[-1].items else None
        fits = above and len(above.text) + len(table.text) <= _WITH_TABLE and _near(above, table)
        if above and fits and small_tables.introduces(above.text, rows):
            block.role = "item"
            _absorb(above, [table])
        else:
            groups.append(table)
    return groups


def _with_links(groups: list[Group]) -> list[Group]:
    """An "AND" or an "OR" between two items must not end their list."""
    kept: list[Group] = []
    for group in groups:
        if kept and kept[-1].block.role == "item" and _LINK.fullmatch(group.text):
            _absorb(kept[-1], [group])
        else:
            kept.append(group)
    return kept


def _near(above: Group, below: Group) -> bool:
    first, last = above.block.lines[0], below.block.lines[-1]
    return first.page == last.page and (last.number or 0) - (first.number or 0) < MOST_LINES


def _is_prose(group: Group) -> bool:
    return group.block.role in _PROSE and not group.block.entry


def _adjacent(above: Group, below: Group) -> bool:
    """More than one blank line is where a picture or a page's end was."""
    last, first = above.block.lines[-1], below.block.lines[0]
    return not last.number or not first.number or 0 <= first.number - last.number <= 2


def _is_sequel(above: Group, group: Group) -> bool:
    if not _is_prose(above) or above.only_leads or not _adjacent(above, group):
        return False
    if len(above.text) + len(group.text) > _WITH_SEQUELS or prose.EXAMPLE.match(group.text):
        return False
    if group.block.role == "item":  # a list of a few words an item is one answer
        in_same_list = above.block.level == group.block.level and above.lead == group.lead
        alike = above.block.role == "item" and in_same_list
        brief = max(len(group.text), len(above.text) / (1 + len(above.items))) <= _SHORT_ITEM
        return alike and brief and ":" not in group.text + above.text
    if not prose.ends_sentence(above.text) and re.match(r"[(a-zà-ÿ]", group.text):
        return not prose.opens_typed_item(group.text)
    brief = len(group.text) < _SHORT_LINE
    # A line of a list without bullets, or one more step of a worked example.
    return bool(_SEQUEL.match(group.text) or (brief and (_is_listed(above) or group.example)))


def _refers_back(above: Group, group: Group) -> bool:
    """On a page, a line's end is often all that parts a sentence from the one it builds on."""
    page = group.block.lines[0].page
    if not page or page != above.block.lines[0].page or not prose.ends_sentence(above.text):
        return False
    plain = all(
        g.block.role == "text" and _is_prose(g) and not (g.example or g.lead)
        for g in (above, group)
    )
    fits = len(above.text) + len(group.text) <= _WITH_SEQUELS
    return plain and fits and bool(_BACK.match(group.text))


def _is_listed(group: Group) -> bool:
    """Whether it reads as a line of a list that has no bullets."""
    return group.block.role == "text" and bool(re.fullmatch(r"[^,:.|]{0,100}[^\W\d]", group.text))


def _governed(groups: list[Group], at: int) -> list[Group]:
    """The items under a paragraph, or the one paragraph that its colon announces."""
    lead = groups[at]
    announces = lead.text.endswith(":")
    ahead = groups[at + 1 : at + 1 + _MOST_ITEMS]
    if not ahead or not _is_prose(ahead[0]) or not _adjacent(lead, ahead[0]):
        return []
    if ahead[0].block.role != "item":
        return ahead[:1] if announces and not prose.EXAMPLE.match(ahead[0].text) else []
    level = ahead[0].block.level
    if lead.block.role == "item":
        # Text keeps at most one indent, so a sub-item's own list shows only by its colon.
        if level < lead.block.level or (
            level == lead.block.level and not (announces and level > 1)
        ):
            return []
    elif not announces:
        return []
    items = []
    for group in ahead:  # an item's example does not end the list
        if group.block.role == "item" and not group.block.entry and group.block.level >= level:
            items.append(group)
        elif group.block.role != "text" or not prose.EXAMPLE.match(group.text):
            break
    return items


def _lead(groups: list[Group], at: int) -> int:
    """Join a lead-in to its items, or name them after it. Gives how many it took."""
    lead, items = groups[at], _governed(groups, at)
    if not items:
        return 0
    is_unbroken = items[-1] is groups[at + len(items)]
    length = len(lead.text) + sum(len(item.text) for item in items)
    announces = lead.text.endswith(":")
    brief = len(items) == 1 or all(len(item.text) <= _SHORT_ITEM for item in items)
    if announces and is_unbroken and length <= (_LIST_OF_SHORT_ITEMS if brief else _SHORT_LIST):
        _absorb(lead, items)
        return len(items)
    last_sentence = re.split(r"(?<=[.!?]) ", lead.text[-300:])[-1]
    name = last_sentence if announces else lead.text.partition(":")[0]
    only_links = announces and name != lead.text and " " not in name.rstrip(" :")  # "Then:"
    if len(name) <= _LONGEST_LEAD and not only_links and items[0].block.role == "item":
        lead.only_leads = announces and name == lead.text and len(name) <= _BARE_LEAD
        for item in [lead, *items] if lead.only_leads else items:
            item.lead = name.partition(":")[0]
    return 0


def _absorb(group: Group, others: list[Group]) -> None:
    for other in others:
        if other.block.role == "item":
            group.items.append(len(group.block.lines))
        group.items += (len(group.block.lines) + at for at in other.items)
        group.block.lines += other.block.lines
        group.text += f" {other.text}"
        group.is_table |= other.is_table
