"""Read the cards, flags and options that a line puts into a case, or takes out of it."""

from referee.conversation.rulings.changes.labels import case_words
from referee.conversation.rulings.changes.parser import UNCLEAR, Changes, Parser, holds
from referee.rules.inputs import Choice, Flag, Many
from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.lexicon import (
    Item,
    is_ambiguous,
    is_negated,
    kinds,
)

_FROM, _TO = ("from", "depuis", "out"), ("into", "to", "against", "vers", "contre", "sur")


class Things(Parser):
    def add_thing(self, at: int) -> bool:
        """Put in or take out a card, a flag or an option. False if the word may mean several."""
        items, found = self.items, self.found
        item, is_out, is_only = items[at], self._is_out(at), "only" in kinds(items)
        meanings = self._meanings(item)
        if len(meanings) != 1:
            counts = [each for each in item.value.split() if each in self.counts]
            is_counted = "number" in kinds(items[max(0, at - 2) : at + 2])
            if is_out and not is_counted and (name := self._one_of(counts, item)):
                found.inputs[name] = 0  # "without stations"
            return not meanings
        name, _, option = meanings[0].partition("=")
        is_flag = item.kind == "input" and isinstance(self.inputs[name].kind, Flag)
        if is_ambiguous(items, at) or (is_only and item.kind == "option"):
            self.ctx.refuse(UNCLEAR)
        if item.kind == "option":
            found.cards[item.value.partition(".")[2]] = not is_out
        elif self._is_misplaced(name, at):
            if not self._is_told_apart(at):
                found.unsure.append(name)  # it is not theirs that counts
            found.is_idle = True
        elif is_flag:
            if is_only:
                flags = (key for key in self.roles if self.now.get(key) is True and key != name)
                if any(flags):
                    self.ctx.refuse(UNCLEAR)
            found.inputs[name] = not is_out
        elif isinstance(self.inputs[name].kind, Many):
            held = found.inputs.get(name, self._kept(name, is_out))
            others = [each for each in held if each != option]
            found.inputs[name] = others if is_out else [*others, option]
        elif not is_out:
            found.inputs[name] = option
        elif name not in found.inputs:  # it is not this one, and no other was named
            found.unsure.append(name)
        return True

    def _meanings(self, item: Item) -> list[str]:
        """The flags or options that a word stands for here."""
        meanings = [each for each in item.value.split() if each not in self.counts]
        if len(meanings) < 2:
            return meanings
        pairs = [each.partition("=") for each in meanings]
        read = [
            m
            for m, (name, _, o) in zip(meanings, pairs, strict=True)
            if holds(self.likely.get(name), o)
        ]
        is_named = self.line.text[: item.start].lower().split()[-3:]
        return read if len(read) == 1 else _by_direction(meanings, is_named)

    def _is_out(self, at: int) -> bool:
        item, items = self.items[at], self.items
        before = [each for each in self.line.tokens if item.start - 25 < each.start < item.start]
        end = (
            items[at + 1].start
            if items[at + 1 :] and items[at + 1].kind == "input"
            else len(self.line.text)
        )
        after = [each for each in self.line.tokens if item.end <= each.start < end]
        is_partial = cues.has(before[-3:], "almost") or cues.has(
            after[:5], "gone", "not_yet", "incomplete"
        )
        is_partial |= cues.opens(after, "except") > 0 and end == len(self.line.text)
        return is_negated(items, at) or is_partial or cues.has(before[-2:], "except")

    def _kept(self, name: str, is_out: bool) -> list[str]:
        """The options that stay beside a new one: none for "only Asia" or "it was Asia"."""
        held = self.now[name]
        held = self.case.list_input(name) if isinstance(held, str) else list(held or ())
        is_restated = cues.has(self.line.tokens, "restating") and not cues.has(
            self.line.tokens, "also"
        )
        is_alone = "only" in kinds(self.items) or (is_restated and len(held) == 1)
        return [] if is_alone and not is_out else held

    def add_implied(self) -> None:
        """What a line means that names no input: "and the next one?", "the other way round"."""
        tokens, found = self.line.tokens, self.found
        given = [name for name in self.counts if name in self.case.inputs]
        if cues.has(tokens, "swapped") and len(given) == 2:
            found.inputs = dict(zip(given, (self.now[name] for name in given[::-1]), strict=True))
        elif cues.has(tokens, "next", "previous") and len(given) == 1:
            if isinstance(value := self.now[given[0]], int):
                found.inputs[given[0]] = value + (1 if cues.has(tokens, "next") else -1)
        elif kinds(self.items) & {"with", "without", "has", "not"} and "input" not in kinds(
            self.items
        ):
            self._turn_last_thing(not kinds(self.items) & {"without", "not"})

    def _turn_last_thing(self, is_in: bool) -> None:
        """ "And with one?" speaks of the one thing that the case went without."""
        told = Utterance(self.case.told)
        items = self.ctx.keywords(told, case_words(self.ctx, self.case))
        parser = Things(self.ctx, self.case, told, items, [], Changes())
        named = [
            meanings[0].partition("=")
            for at, item in enumerate(parser.items)
            if item.kind == "input" and is_negated(parser.items, at) == is_in
            if len(meanings := parser._meanings(item)) == 1
        ]
        named = [each for each in named if not isinstance(self.inputs[each[0]].kind, Choice)]
        if len(named) == 1:
            name, _, option = named[0]
            others = (
                [each for each in self.case.list_input(name) if each != option] if option else []
            )
            self.found.inputs[name] = [*others, *[option] * is_in] if option else is_in

    def _one_of(self, counts: list[str], item: Item) -> str | None:
        own = self._chiefly(counts, item)
        return own[0] if len(own) == 1 else None

    def _is_told_apart(self, at: int) -> bool:
        """Whether a thing is plainly said to be that of a player for whom it does nothing."""
        return "has" in kinds(self.items[:at]) and not self.missing


def _by_direction(meanings: list[str], before: list[str]) -> list[str]:
    """Of two inputs with the same options, "from" names the first and "into" the second."""
    alike = [each for each in meanings if "=" in each][-2:]
    is_from, is_to = (not {*before}.isdisjoint(each) for each in (_FROM, _TO))
    return [alike[is_to]] if len(alike) == 2 and is_from != is_to else meanings
