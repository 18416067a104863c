"""What cannot be read alone stays with what it follows, or is given it as a heading."""

import re
from dataclasses import dataclass, replace

from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block
from referee.ingest.structure import signs

_SHORT_LIST, _SHORT_ITEM, _WHOLE, _LONGEST_LEAD = 330, 50, 800, 90  # characters
_SEQUEL = re.compile(r"(?:Sinon|Autrement|Dans ce cas|Si ce n['’]est pas|Otherwise|If not|In th\w\w case)\b")
_PROSE = ("text", "item")


@dataclass(slots=True)
class Group:
    block: Block
    text: str  # without markup
    lead: str | None = None  # the lead-in of the list that it is an item of
    only_leads: bool = False  # a few words that say nothing without their list


def grouped(blocks: list[Block]) -> list[Group]:
    groups = [Group(replace(b, lines=list(b.lines)), unmarked(b.text)) for b in blocks]
    result: list[Group] = []
    at = 0
    while at < len(groups):
        group = groups[at]
        at += 1
        if not _is_prose(group):
            result.append(group)
        elif result and _is_sequel(result[-1], group):
            _absorb(result[-1], [group])
        else:
            result.append(group)
            at += _lead(group, _governed(groups, at - 1))
    return result


def _is_prose(group: Group) -> bool:
    return group.block.role in _PROSE and not group.block.entry


def _adjacent(above: Group, below: Group) -> bool:
    """More than one blank line is where a picture or a page's end was."""
    last, first = above.block.lines[-1], below.block.lines[0]
    return not last.number or not first.number or 0 <= first.number - last.number <= 2


def _is_sequel(above: Group, group: Group) -> bool:
    if not _is_prose(above) or above.only_leads or not _adjacent(above, group):
        return False
    if group.block.role == "item" or len(above.text) + len(group.text) > 450:
        return False
    fragment = len(above.text) < 100 and len(group.text) < 100 and above.text[-1:].isalpha()
    return bool(_SEQUEL.match(group.text)) or (fragment and above.block.role == "text")


def _governed(groups: list[Group], at: int) -> list[Group]:
    """The items under a paragraph, or the one paragraph that its colon announces."""
    lead = groups[at]
    announces = lead.text.endswith(":")
    ahead = groups[at + 1 : at + 41]
    if not ahead or not _is_prose(ahead[0]) or not _adjacent(lead, ahead[0]):
        return []
    if ahead[0].block.role != "item":
        return ahead[:1] if announces and not signs.EXAMPLE.match(ahead[0].text) else []
    level = ahead[0].block.level
    if lead.block.role == "item":
        # Text keeps at most one indent, so a sub-item's own list shows only by its colon.
        if level < lead.block.level or (level == lead.block.level and not (announces and level > 1)):
            return []
    elif not announces:
        return []
    items = []
    for group in ahead:
        if group.block.role != "item" or group.block.entry or group.block.level < level:
            break
        items.append(group)
    return items


def _lead(lead: Group, items: list[Group]) -> int:
    """Join a lead-in to its items, or name them after it. Gives how many it took."""
    if not items:
        return 0
    length = len(lead.text) + sum(len(item.text) for item in items)
    announces = lead.text.endswith(":")
    brief = len(items) == 1 or all(len(item.text) <= _SHORT_ITEM for item in items)
    if announces and length <= (_WHOLE if brief else _SHORT_LIST):
        _absorb(lead, items)
        return len(items)
    name = re.split(r"(?<=[.!?]) ", lead.text[-300:])[-1] if announces else lead.text.partition(":")[0]
    if len(name) <= _LONGEST_LEAD and items[0].block.role == "item":
        lead.only_leads = announces and name == lead.text and len(name) <= 50
        for item in items:
            item.lead = name
    return 0


def _absorb(group: Group, others: list[Group]) -> None:
    for other in others:
        group.block.lines += other.block.lines
        group.text += f" {other.text}"
