"""A checker's inputs as plain language can fill them: from its declaration and its words."""

from msgspec import Struct

from referee.rules.game import AnyChecker
from referee.rules.inputs import Choice, Flag, Input, Many, Whole, Written
from referee.rules.words import CheckerWords, Combine
from referee.text.gazetteer import listed
from referee.understanding.vocabulary import Vocabulary


class Slot(Struct, frozen=True):
    checker: str
    input: Input
    item: Whole | Flag | Choice  # its kind, or that of its items
    things: frozenset[str]
    options: dict[str, frozenset[str]]  # of a choice: the things that name each
    combine: Combine | None
    is_one_off: bool

    @property
    def name(self) -> str:
        return self.input.name

    @property
    def is_list(self) -> bool:
        return isinstance(self.input.kind, Many)

    @property
    def shape(self) -> str:
        return type(self.item).__name__.lower() + "s" * self.is_list

    def tables(self, use: str) -> tuple[str, ...]:
        """What is learnt for all inputs of its shape, for all of its name, and for it alone."""
        return f"*{self.shape} {use}", f"{self.name} {use}", f"{self.checker}.{self.name} {use}"


class Frame(Struct, frozen=True):
    """What a player must say for one checker."""

    checker: str
    about: frozenset[str]
    slots: list[Slot]
    overlap: bool = False


def frame(checker: AnyChecker, vocabulary: Vocabulary) -> Frame:
    words = vocabulary.checkers.get(checker.id, CheckerWords())
    slots = []
    for name, input in checker.inputs.items():
        item = input.item
        if isinstance(item, Written | Many) or (name not in words.inputs and not input.required):
            continue
        said = words.inputs.get(name, "")
        by_option = said if isinstance(said, dict) else {}
        # An option is named by the thing of its own name, unless the words say otherwise.
        options = {
            option: frozenset(listed(by_option.get(option, option)))
            for option in (item.options if isinstance(item, Choice) else ())
        }
        things = frozenset(listed(said) if isinstance(said, str) else ())
        combine, is_one_off = words.combine.get(name), name in listed(words.one_off)
        slots.append(Slot(checker.id, input, item, things, options, combine, is_one_off))
    return Frame(checker.id, frozenset(listed(words.about)), slots, words.overlap)
