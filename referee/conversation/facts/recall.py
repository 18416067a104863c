"""Answer a question from what the table keeps: "how many actions are left?", "who leads?"."""

import operator

from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.conversation.facts.claims import labelled, score_of
from referee.conversation.reply import Reply
from referee.conversation.state import TABLE
from referee.conversation.turn import turns
from referee.rules.inputs import Many
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.asked import asked
from referee.understanding.lexicon import (
    PEOPLE,
    Item,
    kinds,
    lexicon,
    numbers_in,
    people_in,
    table_words,
)

_KNOWN = {*PEOPLE, "all", "has", "and", "or", "with", "force", "fact", "option", "number", "spends"}
_KNOWN |= {"ask", "who", "compare", "best", "sum", "need", "goal", "seats", "turn", "against"}
_YES_NO = Phrase("{value:Yes|No}. {said}.", "{value:Oui|Non}. {said}.")
_NUMBER = Phrase("{value}. {said}.", "{value}. {said}.")
_UNKNOWN = Phrase("I was not told that ({label}).", "On ne me l'a pas dit ({label}).")
_OUT_OF = Phrase("{said}, out of {goal}", "{said}, sur {goal}")
_PLAYERS = Phrase("{count:player|players}.", "{count:joueur|joueurs}.")
_NAMES = Phrase("{names:and}. {said}.", "{names:and}. {said}.")


def handle_state_question(ctx: Context, line: Utterance) -> Reply | None:
    """None unless every word of the line is part of such a question."""
    state, rules = ctx.state, ctx.config.turn
    if not state.game or not ("?" in line.text or asked(line)):
        return None
    own = (
        table_words("recall")
        | facts.fact_words(ctx)
        | lexicon("spends", rules.spends if rules else "")
    )
    items = [item for item in labelled(ctx, line, own) if item.kind != "filler"]
    said = kinds(items)
    if not said <= _KNOWN or (items and items[0].kind == "with"):
        return None
    if any(item.kind == "has" and cues.has(Utterance(item.text).tokens, "start") for item in items):
        return None  # only what holds now is kept
    if {"with", "number", "compare"} <= said:
        return None  # "and Ann with 3 more?" supposes, and compares nothing
    if "spends" in said:
        return _actions_left(ctx, items)
    if not said & {"fact", "option"}:
        if said == {"ask", "seats"} and (count := state.player_count):
            return Reply(message=ctx.say(_PLAYERS, count=count), value=count)
        if said <= {"who", "turn"} and said and state.active:
            return Reply(message=ctx.say(turns.TO_PLAY, player=ctx.name_of(state.active)))
    return _Recall(ctx, line, items).reply() if "turn" not in said else None


def _actions_left(ctx: Context, items: list[Item]) -> Reply | None:
    turn, people = ctx.state.turn, people_in(items)
    if not (turn and turn.moves) or not kinds(items) <= {*PEOPLE, "ask", "has", "spends", "and"}:
        return None
    if not all(players.may_be(ctx, each, [turn.player]) for each in people):
        return None
    left = turn.result["actions"]
    return _said(ctx, left if "ask" in kinds(items) else left > 0, turns.status(ctx) or "")


def _said(ctx: Context, value: int, said: str) -> Reply:
    phrase = _YES_NO if isinstance(value, bool) else _NUMBER
    return Reply(message=ctx.say(phrase, value=value, said=said), value=value)


class _Recall:
    """A question about one fact."""

    def __init__(self, ctx: Context, line: Utterance, items: list[Item]) -> None:
        if not people_in(items) and (hidden := {"me", "lui"} & {*line.words}):  # "il me reste"
            items = [Item("me" if "me" in hidden else "them", ""), *items]
        self.ctx, self.items, self.said = ctx, items, kinds(items)
        named = [item.value for item in items if item.kind in ("fact", "option")]
        self.options = [each.partition(".")[2] for each in named if "." in each]
        self.names = (
            list(dict.fromkeys(each.partition(".")[0] for each in named)) or self._implied()
        )
        self.is_open = "ask" in self.said or (not named and self.said <= {"and", *PEOPLE})

    def _implied(self) -> list[str]:
        """The fact of "and Bob?" and of "who leads?"."""
        state, said = self.ctx.state, self.said
        if said & {"compare", "best", "goal"}:
            score = score_of(self.ctx)
            is_kept = any(score in each for each in state.facts.values())
            return [name] if (name := score if is_kept else state.subject) else []
        is_short = said & {*PEOPLE} and said <= {"and", "ask", "has", *PEOPLE}
        return (
            [state.subject]
            if is_short and state.subject and not (state.case or state.topic)
            else []
        )

    def reply(self) -> Reply | None:
        ctx = self.ctx
        if len(self.names) != 1 or ctx.config.facts[self.names[0]].drawn_by:
            return None
        self.name, self.fact = self.names[0], ctx.config.facts[self.names[0]]
        if (owners := self._owners()) is None:
            return None
        is_list = isinstance(facts.kind_of(ctx, self.name), Many)
        if (
            is_list
            and not self.fact.counted
            and (self.options or not self.said & {"compare", "best"})
        ):
            reply = self._about_options(owners)
        else:
            reply = self._about_counts(owners)
        if reply:
            ctx.state.subject, ctx.state.topic = self.name, None
        return reply

    def _owners(self) -> list[str] | None:
        """Those who are named, in order; or all, for "who?" and "in all"."""
        ctx = self.ctx
        if self.fact.of == "table":
            return [TABLE]
        among = [players.candidates(ctx, item) for item in people_in(self.items)]
        known = [
            [who for who in each if ctx.state.fact(who, self.name) is not None]
            if each[1:]
            else each
            for each in among
        ]
        if any(len(each) != 1 for each in known):
            return None
        named = list(dict.fromkeys(each[0] for each in known))
        if not named and self.said & {"who", "sum", "best"}:
            return list(ctx.state.players)
        others = [who for who in ctx.state.players if who not in named]
        if (
            len(named) == len(others) == 1
            and "compare" in self.said
            and not self.said & {"number", "goal"}
        ):
            return named + others
        return named or None

    def _about_options(self, owners: list[str]) -> Reply | None:
        ctx, said = self.ctx, self.said
        if said & {"number", "need", "goal", "compare", "best"} or (
            not said & {"has", "force", "who"} and not self._has_verb()
        ):
            return None
        held = {who: facts.held(ctx, who, self.name) for who in owners}
        if "who" in said and self.options:
            names = [who for who in owners if {*self.options} <= {*held[who]}]
            return (
                Reply(message=ctx.say(_NAMES, names=ctx.names_of(names), said=self._told(owners)))
                if any(held.values())
                else None
            )
        if len(owners) != 1 or not any(self.name in each for each in ctx.state.facts.values()):
            return None
        if self.options and not self.is_open:
            test = any if "or" in said else all
            return _said(
                ctx, test(each in held[owners[0]] for each in self.options), self._told(owners)
            )
        is_counted = any(item.text.lower() in ("how many", "combien") for item in self.items)
        if is_counted or not self.is_open:
            count = len(held[owners[0]])
            return _said(ctx, count if is_counted else count > 0, self._told(owners))
        return Reply(message=self._told(owners))

    def _has_verb(self) -> bool:
        """The French "a" is also an article, and so has no label of its own."""
        return bool(people_in(self.items)) and self.ctx.language == "fr"

    def _count(self, owner: str) -> int | None:
        value = self.ctx.state.fact(owner, self.name)
        if self.options and (owner, self.name) in self.ctx.state.guessed:
            return None
        if isinstance(value, list):
            return sum(each in self.options or not self.options for each in value)
        return value if isinstance(value, int) else None

    def _about_counts(self, owners: list[str]) -> Reply | None:
        ctx, said = self.ctx, self.said
        asked_of = list(dict.fromkeys([*owners, *ctx.state.players])) if "best" in said else owners
        known = [who for who in asked_of if self._count(who) is not None]
        asked_of = known if "who" in said and known[1:] else asked_of  # the reply lists them
        counts = [count for who in asked_of if (count := self._count(who)) is not None]
        if len(counts) < len(asked_of) or not counts:
            is_plain = (
                said <= {"ask", "has", "fact", *PEOPLE} and "has" in said and people_in(self.items)
            )
            is_open = is_plain or (counts and {"who", "best"} <= said)
            is_told = is_open and ctx.state.facts and (counts or not ctx.state.case)
            return Reply(message=ctx.say(_UNKNOWN, label=self.fact.label)) if is_told else None
        told = self._told(asked_of)
        way = next((item.value for item in self.items if item.kind in ("compare", "best")), "")
        if "who" in said and way in ("gt", "lt"):
            best = (max if way == "gt" else min)(counts)
            names = [who for who, count in zip(asked_of, counts, strict=True) if count == best]
            return Reply(message=ctx.say(_NAMES, names=ctx.names_of(names), said=told))
        goal = self._goal()
        if goal is not None and len(counts) == 1:
            lacking = max(0, goal - counts[0])
            return (
                _said(ctx, lacking, ctx.say(_OUT_OF, said=told, goal=goal))
                if self.is_open
                else None
            )
        value = self._compared(counts, way)
        return None if value is None else _said(ctx, value, told)

    def _goal(self) -> int | None:
        """What is to be reached, in "how many more to win?" and "how many do I need for 20?"."""
        numbers, is_left = (
            numbers_in(self.items),
            self.fact.of == "table" and "how many" in self._asking(),
        )
        if numbers:
            return numbers[0] if self.said & {"need", "goal"} and not numbers[1:] else None
        is_asked = is_left or ("goal" in self.said and bool(people_in(self.items)))
        return self.ctx.rulebook.number(self.fact.goal) if self.fact.goal and is_asked else None

    def _asking(self) -> str:
        return " ".join(
            item.text.lower().replace("combien", "how many")
            for item in self.items
            if item.kind == "ask"
        )

    def _compared(self, counts: list[int], way: str) -> int | None:
        """The answer to all but "who?" and "how many more?"."""
        said, numbers = self.said, numbers_in(self.items)
        if said & {"goal", "who"} or numbers[1:]:
            return None
        if "sum" in said and not way:
            counts = [sum(counts)]
        first, *others = [*counts, *numbers]
        if not others:
            return None if way or "need" in said else first if self.is_open else first > 0
        if "best" in said and not self.is_open:
            return all(getattr(operator, way)(first, each) for each in others)
        if len(others) != 1 or (not way and not numbers):
            return None
        if not self.is_open:
            return bool(getattr(operator, way or "eq")(first, others[0])) if way != "gap" else None
        is_fewer = first < others[0] and way == "gt" and "need" not in said
        is_inverted = self.items[-1].kind in PEOPLE and "has" not in said  # "ahead of Ann am I"
        return abs(first - others[0]) if is_inverted or not is_fewer else None

    def _told(self, owners: list[str]) -> str:
        ctx = self.ctx
        return "; ".join(ctx.with_name(who, facts.summary(ctx, who, [self.name])) for who in owners)
