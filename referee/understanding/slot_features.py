"""How a number stands to the words of an input. These features hold for any game."""

from collections.abc import Iterator

from referee.rules.inputs import Whole
from referee.understanding.mentions import Mention
from referee.understanding.slots import Frame, Slot
from referee.understanding.story import Story, capped

_BESIDE_THE_POINT = {"when", "players", "odds"}  # "round 2", "4 players", "100%"
_JOINING = {"among", "besides", "plus", "minus", "correction", "reroll", "now", "each", "versus"}


class Cues:
    def __init__(self, story: Story, frame: Frame, slot: Slot) -> None:
        self.story, self.slot = story, slot
        numeric = [each for each in frame.slots if isinstance(each.item, Whole)]
        rivals = {thing for each in numeric if each is not slot for thing in each.things}
        self.own = story.places(slot.things)
        self.telling = story.places(slot.things - rivals)
        self.rivals = story.places(rivals - slot.things)
        self.rank = numeric.index(slot)
        self.spare = capped(len(story.typed) - sum(each.input.required for each in numeric), 2)

    def of(self, mention: Mention) -> tuple[str, ...]:
        kind = "typed" if mention.is_typed else "meant"
        return tuple(f"{kind} {feature}" for feature in self._features(mention))

    def between(self, earlier: Mention, later: Mention) -> tuple[str, ...]:
        """What each of two numbers counts, with the words that join them."""
        counts = f"{self._counts(earlier)} then {self._counts(later)}"
        joining = self.story.tokens[earlier.at + 1 : later.at + 3]
        marks = {mark for token in joining for mark in token.marks & _JOINING}
        return (f"joins {counts}", *(f"joins {counts} by {mark}" for mark in sorted(marks) or [""]))

    def _counts(self, mention: Mention) -> str:
        story, clause = self.story, self.story.tokens[mention.at].clause
        for token in story.tokens[mention.at + mention.is_typed : mention.at + 4]:
            if token.clause != clause or (token.form and token is not story.tokens[mention.at]):
                break
            if token.things:
                return "other" if token.things.isdisjoint(self.slot.things) else "own"
        return "nothing" if mention.is_typed else mention.kind

    def _features(self, mention: Mention) -> Iterator[str]:
        story, slot = self.story, self.slot
        assert isinstance(slot.item, Whole)
        need = "required" if slot.input.required else "optional"
        fits = mention.kind == "last" or slot.item.low <= mention.value <= slot.item.high
        yield f"{need} fits {fits}"
        yield f"{need} spare {self.spare}"
        yield f"value {capped(int(mention.value).bit_length(), 6)}"
        if mention.is_typed:
            rank = next(n for n, each in enumerate(story.typed) if each is mention)
            yield f"{need} rank {capped(rank - self.rank, 2)} spare {self.spare}"
        own, rival = self._nearness(mention, self.own), self._nearness(mention, self.rivals)
        yield from (f"own {each}" for each in own)
        yield from (f"rival {each}" for each in rival)
        yield from (f"telling {each}" for each in self._nearness(mention, self.telling))
        yield f"{need} own {own[0]} rival {rival[0]}"
        yield f"style {story.style} own {own[0]}"
        yield f"style {story.style} rival {rival[0]}"
        yield f"echo {story.is_echoed(mention)} any {any(map(story.is_echoed, story.typed))}"
        before, following = story.token(mention.at - 1), story.token(mention.at + 1)
        for side, token in (("before", before), ("after", following)):
            if (marks := token.marks & _BESIDE_THE_POINT) and not following.form:
                yield f"{side} {min(marks)} own {not token.things.isdisjoint(slot.things)}"
        yield f"{need} {mention.kind}"
        yield f"{mention.kind} counts {self._counts(mention)}"
        yield f"alone {len(story.typed) == 1} own {own[0]}"
        after = story.token(mention.run.stop if len(mention.run) > 1 else mention.at + 1)
        if after.things and after.things.isdisjoint(slot.things):
            yield "counts something else"

    def _nearness(self, mention: Mention, places: list[int]) -> list[str]:
        """The closest tie first."""
        if not places:
            return ["nowhere"]
        story, token = self.story, self.story.tokens[mention.at]
        run = mention.run if len(mention.run) > 1 else range(mention.at, mention.at + 1)
        ties = [(0, "itself")] if mention.at in places else []
        before = [(run[0] - at, at) for at in places if at < run[0]][-1:]
        after = [(at - run[-1], at) for at in places if at > run[-1]][:1]
        for side, nearest in (("before", before), ("after", after)):
            for far, at in nearest:
                low, high = sorted((at, mention.at))
                if any(low < each.at < high and each.at not in run for each in story.typed):
                    ties.append((20, f"{side} beyond a number"))
                elif story.tokens[at].clause != token.clause:
                    ties.append((10, f"{side} beyond the clause"))
                else:
                    ties.append((far, f"{side} {far if far < 4 else 4 if far < 7 else 7}"))
        if token.owner and (owners := {story.tokens[at].owner for at in places} - {""}):
            ties.append((30, f"same owner {token.owner in owners}"))
        return [tie for _, tie in sorted(ties)] or ["in the run"]
