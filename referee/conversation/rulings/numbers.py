"""Read the numbers of a follow-up: which go together, which they replace, and by how much."""

from collections.abc import Mapping

from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ME, Utterance
from referee.text.words import stem
from referee.understanding import cues
from referee.understanding.lexicon import Item, kinds
from referee.understanding.owners import Owners

_IS = ("was", "is", "etait", "est", "c etait", "c est", "was really", "was actually", "should be")
_UP_TO = ("to", "a", "at", "jusqu")
_REACH = 3  # tokens, from a number to a word that bears on it


def without_replaced(line: Utterance, items: list[Item]) -> tuple[list[Item], int | None]:
    """The items less the old number, and that number: the 3 of "5, not 3" or of "my 3 was a 5"."""
    places = [at for at, item in enumerate(items) if item.kind == "number"]
    for at in places if len(places) > 1 else ():
        denials = [n for n in range(max(0, at - 2), at) if items[n].kind in ("not", "without")]
        if denials and "number" not in kinds(items[denials[-1] : at]):
            is_named = "input" in kinds(items[at + 1 : at + 2]) and at == places[-1]
            return items[: denials[-1]] + items[denials[-1] + 1 : at] + items[
                at + 1 + is_named :
            ], items[at].number
    if len(places) == 2:
        old, new = (items[at] for at in places)
        between = [each.word for each in line.tokens if old.end <= each.start < new.start]
        if " ".join(each for each in between if each not in ("a", "an", "un", "une", ",")) in _IS:
            return [item for item in items if item is not old], old.number
    return items, None


def runs(items: list[Item]) -> list[list[int]]:
    """The places of numbers that go together: "6 and 4", "5 against 3"."""
    found: list[list[int]] = []
    for at, item in enumerate(items):
        if item.kind != "number":
            continue
        is_joined = found and kinds(items[found[-1][-1] + 1 : at]) <= {"and", "against"}
        is_labelled = (
            "input" in kinds(items[at + 1 : at + 2])
            and at > 1
            and "input" in kinds(items[at - 3 : at])
        )
        if is_joined and not is_labelled:
            found[-1].append(at)
        else:
            found.append([at])
    return found


def sides(items: list[Item], run: list[int]) -> list[list[int]]:
    """The two lists of "6 5 against 4 4"."""
    against = [at for at in range(run[0], run[-1]) if items[at].kind == "against"]
    halves = (
        [at for at in run if (at > against[0]) == later] for later in (False, True) if against
    )
    return [[items[at].number for at in half] for half in halves]


def step(line: Utterance, items: list[Item], at: int) -> int:
    """1 if a number is added ("2 more"), -1 if it is taken away, and 0 if it is the new value."""
    item = items[at]
    clause = [each for each in line.tokens if each.start < item.start][-_REACH - 1 :]
    before = clause[-2:]
    after = [each for each in line.tokens if each.start >= item.end][: _REACH + 2]
    after = after[
        : next((n for n, each in enumerate(after) if each.word in (",", "and", "et")), None)
    ]
    if (
        before
        and before[-1].word in _UP_TO
        and item.text.isdigit()
        and line.text[before[-1].start] != "a"
    ):
        return 0
    if before and before[-1].word in ("que", "qu", "to", "than"):
        return 0
    is_change = at and items[at - 1].kind in ("gain", "lose")
    less, more = (
        any(len(each) > 1 or line.language != "fr" or each.start for each in cues.find(after, cue))
        for cue in ("less", "more")
    )
    if less or (is_change and items[at - 1].kind == "lose"):
        return -1
    return int(
        bool(
            more
            or is_change
            or cues.has(before[-1:], "adding")
            or {"add", "ajoute", "rajoute"} & {each.word for each in clause}
            or "autre" in item.text
            or "another" in item.text
        )
    )


def is_a_pronoun(line: Utterance, items: list[Item], at: int) -> bool:
    """Whether "one" is a thing that something is done to: "if I fix one", "if one is lost"."""
    is_counting = "input" in kinds(items[at + 1 : at + 2])
    is_counting &= line.token(_place(line, items[at]) + 1).word not in ("to", "vers")
    if items[at].text.lower() not in ("one", "un", "une") or is_counting:
        return False
    before = line.token(_place(line, items[at]) - 1).word
    is_told = kinds(items[at - 1 : at]) & {"has", "roll", "with", "only", "input"}
    return before in ("if", "si") or not (
        is_told or before in ALL_STOP_WORDS or not before.isalpha()
    )


def told_alike(
    line: Utterance, item: Item, told: Utterance, values: Mapping[str, object]
) -> str | None:
    """The input whose number was first told with the same owner, or the same words."""
    at = _place(line, item)
    owner, said, owners = _owner(line, at), _around(line, at), Owners(told)
    scores = dict.fromkeys(values, 0)
    for each in told.quantities:
        names = [
            name
            for name, value in values.items()
            if each.value == value or (isinstance(value, list) and each.value in value)
        ]
        theirs = owners.of(each.at)
        is_same = bool(owner and theirs) and (
            owner == theirs or (ME not in (owner, theirs) and "them" in (owner, theirs))
        )
        for name in names if len(names) == 1 else ():
            scores[name] = max(
                scores[name],
                2 * len(said & _around(told, each.at))
                + is_same
                + 5 * (_link(line, at) == _link(told, each.at) != ""),
            )
    best, *others = sorted(scores, key=lambda name: -scores[name])
    return best if all(scores[best] > scores[name] for name in others) else None


def place_in_list(line: Utterance, item: Item, told: Utterance, old: list[int]) -> int | None:
    """Which number of a list a new one replaces, where each is another player's."""
    found = told_alike(line, item, told, {str(at): value for at, value in enumerate(old)})
    return int(found) if found else None


def _link(line: Utterance, at: int) -> str:
    """The "from" or "to" before a number."""
    word = line.token(at - 1).word
    is_french = line.language == "fr" and word in ("a", "de")
    return (
        word
        if word in ("from", "to", "depuis")
        or (is_french and line.text[line.token(at - 1).start] != "a")
        else ""
    )


def _place(line: Utterance, item: Item) -> int:
    return next(at for at, each in enumerate(line.tokens) if each.start >= item.start)


def _owner(line: Utterance, at: int) -> str:
    """Nobody's in "I meant 5"."""
    is_meant = cues.has(line.tokens[max(0, at - _REACH) : at], "mistake", "restating")
    whose = Owners(line)
    is_for = any(each.word in ("for", "pour") for each in line.tokens[at : at + _REACH])
    return (
        ""
        if is_meant and not is_for and whose.of(at) == ME and "my" not in line.words
        else whose.of(at)
    )


def _around(line: Utterance, at: int) -> set[str]:
    """The stems of the words on each side of a number, as far as the next number or comma."""
    found: list[Token] = []
    for way in (-1, 1):
        for far in range(1, _REACH + 1):
            token = line.token(at + way * far)
            if token.form == "digits" or not token.word.isalnum() or token.word in ("and", "et"):
                break
            found.append(token)
    said = (
        each.word for each in found if each.word not in ALL_STOP_WORDS or each.word[:3] == "fai"
    )
    return {stem(word, line.language or "en")[:4] for word in said}
