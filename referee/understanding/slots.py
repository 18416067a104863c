"""A checker's inputs as slots for plain language to fill, made from its declaration alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from referee.rules.digest import Labels
from referee.rules.inputs import Choice, Flag, Input, Many, Whole, Written, WrongValue
from referee.rules.words import CheckerWords, Combine
from referee.text.gazetteer import listed
from referee.text.terms import terms
from referee.text.utterance import grammar
from referee.text.words import words

# The marks of the grammar that tell something in a label: "Other workers", "The score before".
_LABEL_MARKS = frozenset(
    """besides among before now already minus from players when rolled them total each not odds
    may""".split()  # noqa: SIM905
)


def label_marks(english: str) -> frozenset[str]:
    said = words(english)
    marks = {mark for _, found in grammar().find(said) for mark in found & _LABEL_MARKS}
    return frozenset(marks | ({"me"} if "your" in said else set()))


@dataclass(frozen=True, eq=False)
class Slot:
    checker: str
    input: Input
    item: Whole | Flag | Choice  # its kind, or that of its items
    label: tuple[str, str]  # in English, then in French
    heads: frozenset[str]  # the first of its things, or of each option's: "crew, humans, aliens"
    things: frozenset[str]
    options: dict[str, frozenset[str]]  # of a choice: the things that name each
    opposites: frozenset[str]  # of a flag: the things that mean no
    combine: Combine | None
    declared_one_off: bool

    @property
    def name(self) -> str:
        return self.input.name

    @property
    def is_list(self) -> bool:
        return isinstance(self.input.kind, Many)

    @property
    def is_die(self) -> bool:
        return isinstance(self.item, Whole) and self.item.low == 1 and self.item.high in (6, 8, 12)

    @cached_property
    def named_by(self) -> frozenset[str]:
        """All the things that speak of it."""
        return self.things.union(self.opposites, *self.options.values())

    @cached_property
    def label_stems(self) -> frozenset[str]:
        english, french = self.label
        return frozenset((*terms(english, "en"), *terms(french, "fr")))

    @cached_property
    def label_marks(self) -> frozenset[str]:
        return label_marks(self.label[0])

    @cached_property
    def is_one_off(self) -> bool:
        """Whether it may be one off the number said: "three friends" are 4 players."""
        return self.declared_one_off or bool(self.label_marks & {"players", "besides", "already"})

    def takes(self, value: object) -> bool:
        try:
            self.input.kind.read(value)
        except WrongValue:
            return False
        return True

    def tables(self, use: str) -> tuple[str, ...]:
        """What is learnt for all inputs of its shape, for the game's of its name, and for it."""
        shape = type(self.item).__name__.lower() + "s" * self.is_list
        return f"*{shape} {use}", f"{self.name} {use}", f"{self.checker}.{self.name} {use}"


@dataclass(frozen=True, eq=False)
class Frame:
    """What a player must say for one checker."""

    checker: str
    words: CheckerWords
    labels: Labels
    slots: list[Slot]

    @cached_property
    def about(self) -> frozenset[str]:
        return frozenset(listed(self.words.about))

    @cached_property
    def things(self) -> frozenset[str]:
        return self.about.union(*(slot.named_by for slot in self.slots))

    @cached_property
    def gives(self) -> frozenset[str]:
        """The stems of the words that come before its outcome."""
        return frozenset(terms(self.words.gives, None))

    @cached_property
    def numeric(self) -> list[Slot]:
        return [slot for slot in self.slots if isinstance(slot.item, Whole)]


def frame(id: str, inputs: Mapping[str, Input], said: CheckerWords, labels: Labels) -> Frame:
    """An optional input that has no words is left out, and so is one in a game's own notation."""
    slots = []
    for name, input in inputs.items():
        item = input.item
        if isinstance(item, Written | Many) or (name not in said.inputs and not input.required):
            continue
        own = said.inputs.get(name, "")
        things, by_option = ([], own) if isinstance(own, dict) else (listed(own), {})
        # An option is named by the thing of its own name, unless the words say otherwise.
        options = {
            each: listed(by_option.get(each, each))
            for each in (item.options if isinstance(item, Choice) else ())
        }
        label = labels.inputs.get(name)
        slots.append(
            Slot(
                checker=id,
                input=input,
                item=item,
                label=(f"{name} {label.en}", label.fr) if label else (name, ""),
                heads=frozenset(each[0] for each in (things, *options.values()) if each),
                things=frozenset(things),
                options={option: frozenset(each) for option, each in options.items()},
                opposites=frozenset(listed(said.opposites.get(name, ""))),
                combine=said.combine.get(name),
                declared_one_off=name in listed(said.one_off),
            )
        )
    return Frame(id, said, labels, slots)
