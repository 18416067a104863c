"""Note the facts that a line states: "Léa a le bouclier", "no more shield", "Ann has 5 engines"."""

from collections import Counter

from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.conversation.facts import counts, transfers
from referee.conversation.facts.claims import CLAIM_KINDS, Claim, claims_in
from referee.conversation.facts.consequences import Before, apply_consequences
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import cases, shorthand
from referee.conversation.state import TABLE, OpenQuestion, Value
from referee.conversation.turn.moves import moves_in
from referee.rules.inputs import Choice, Many, Whole
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import fold
from referee.understanding import is_whole
from referee.understanding.asked import asked as asked_in
from referee.understanding.lexicon import PEOPLE, kinds, numbers_in
from referee.understanding.replies import is_short

_MOST_HELD = 99
_NOTED = Phrase("Noted.", "C'est noté.")
_NOT_KNOWN = Phrase(
    "I do not know how many there were ({label}): say how many there are now.",
    "Je ne sais pas combien il y en avait ({label}) : dites combien il en reste.",
)
_NOT_HELD = Phrase("That is more than is held: {held}.", "C'est plus qu'il n'y en a : {held}.")
_SPREAD = Phrase(
    "The colours of these {label} are only a guess. If they matter, give them: “I have 2 red”.",
    "Les couleurs de ces {label} sont supposées. Au besoin, donnez-les : « j'ai 2 rouges ».",
)
_NAME_EACH = Phrase(
    "I cannot tell who is who: say it again with the players' names.",
    "Je ne sais pas qui est qui : redites-le avec le nom des joueurs.",
)
_OF_THE_TURN = Phrase(
    "{label} follows from the moves of this turn: play them, or “undo” them.",
    "Pendant un tour, ce sont les coups qui donnent cela ({label}) : jouez-les, ou « défaire ».",
)
_NOT_NOTED = Phrase(
    "Nothing was noted. To state a fact, say how it stands now: “{example}”.",
    "Rien n'a été noté. Pour noter un fait, dites ce qu'il en est maintenant : « {example} ».",
)
_A_COUNT = Phrase("Ann has 12 points", "Léa a 12 points")


def handle_statement(ctx: Context, line: Utterance) -> Reply | None:
    """Note each claim for its owners, or first ask who they are."""
    if "?" in line.text or not ctx.state.game or _is_a_move(ctx, line):
        return None
    claims = claims_in(ctx, line) or transfers.claims_of(ctx, line)
    if not (claims := claims or counts.claims_with_new_counts(ctx, line)):
        return None
    if any(_lacks_start(ctx, each) for each in claims) and ctx.rulebook.understand(line):
        return None  # "I win 3 territories" tells a situation
    ctx.state.subject = claims[-1].fact
    _check(ctx, claims)
    owned = [(among, claim) for claim in claims for among in _owners(ctx, claim)]
    unclear = [among for among, _ in owned if players.only_one(among) is None]
    if unclear and not ctx.speaker:
        return players.ask_speaker(ctx, line, unclear[0])
    changed: dict[str, Before] = {}
    for among, claim in owned:
        owner = ctx.speaker if ctx.speaker and among in unclear else among[0]
        before = changed.setdefault(owner, {})
        is_first = claim.fact not in before
        before.setdefault(claim.fact, ctx.state.fact(owner, claim.fact))
        facts.put(ctx, owner, claim.fact, _new_value(ctx, owner, claim, is_first))
        _note_if_guessed(ctx, owner, claim)
    notes = apply_consequences(ctx, changed)
    return cases.retry(ctx, Reply(message=ctx.say(_NOTED), notes=notes))


def _is_a_move(ctx: Context, line: Utterance) -> bool:
    """In the middle of a turn, "ship 2" is the move to that ship, and no count of ships."""
    rules = ctx.config.turn
    is_short = len(line.words) == 2 and line.token(1).form
    return bool(rules and ctx.state.turn and is_short and moves_in(ctx, rules, line))


def handle_next_round(ctx: Context, line: Utterance) -> Reply | None:
    """Where the round is kept, "tour suivant" moves it on, and is not the command."""
    is_next = len(line.words) == 2 and TABLE in ctx.state.facts and transfers.claims_of(ctx, line)
    return handle_statement(ctx, line) if is_next else None


def note_again(ctx: Context, line: Utterance) -> list[str]:
    """After a corrected ruling, correct the facts that were kept too. Gives notes."""
    claims = claims_in(ctx, line) or []
    owned = [(among, claim) for claim in claims for among in _owners(ctx, claim)]
    changed: dict[str, Before] = {}
    for among, claim in owned:
        owner = players.only_one(among)
        if owner is not None and (old := ctx.state.fact(owner, claim.fact)) is not None:
            changed.setdefault(owner, {})[claim.fact] = old
            facts.put(ctx, owner, claim.fact, _new_value(ctx, owner, claim, True))
    return apply_consequences(ctx, changed)


def handle_number_reply(ctx: Context, line: Utterance) -> Reply | None:
    """Take the reply to a question for the number that comes with an option."""
    asked = ctx.asked("fact")
    if not asked or not is_short(line) or shorthand.is_complete(ctx, line):
        return None
    numbers = numbers_in(ctx.label(line))
    return note_number(ctx, asked, numbers[0]) if len(numbers) == 1 else None


def note_number(ctx: Context, asked: OpenQuestion, number: int) -> Reply:
    """Note the number that comes with an option, such as the column of a card."""
    owner = asked.player or TABLE
    facts.put(ctx, owner, asked.name, facts.validated(ctx, asked.name, number))
    ctx.state.asked = None
    notes = apply_consequences(ctx, {owner: {asked.name: None}})
    return Reply(message=ctx.say(_NOTED), notes=notes)


def refuse_unclear_statement(ctx: Context, line: Utterance) -> None:
    """Refuse a line that has only the words of a fact, but states none for sure."""
    said = kinds(ctx.keywords(line, facts.fact_words(ctx)))
    if said <= CLAIM_KINDS and (note := not_noted_note(ctx, line)) and not _is_situation(ctx, line):
        raise Refused(Reply(message=note))


def _is_situation(ctx: Context, line: Utterance) -> bool:
    situation = ctx.rulebook.understand(line)
    is_told = situation and any(situation.inputs.values())
    return bool(situation and is_told and is_whole(situation, ctx.game))


def not_noted_note(ctx: Context, line: Utterance) -> str | None:
    """A note that nothing was noted, if the line looks like a fact."""
    items = ctx.keywords(line, facts.fact_words(ctx))
    said = kinds(items)
    if not items or "?" in line.text or asked_in(line):
        return None
    if not said & {"fact", "option"}:  # in any game: "I have 3 boats at sea"
        is_count = [item.kind for item in items[1:3]] == ["has", "number"]
        return (
            ctx.say(_NOT_NOTED, example=_A_COUNT) if is_count and items[0].kind in PEOPLE else None
        )
    is_owned = items[0].kind in (*PEOPLE, "all")
    is_told = is_owned and said & {"has", "gain", "lose", "number", "option"}
    is_in_force = "force" in said and items[0].kind in ("fact", "option")
    return (
        ctx.say(_NOT_NOTED, example=(*ctx.config.examples, _A_COUNT)[0])
        if is_told or is_in_force
        else None
    )


def _note_if_guessed(ctx: Context, owner: str, claim: Claim) -> None:
    """Of a hand that is told with no colours, only the total is known."""
    if ctx.config.facts[claim.fact].counted and not (claim.option and claim.change):
        others = [each for each in ctx.state.guessed if each != (owner, claim.fact)]
        ctx.state.guessed = others + [(owner, claim.fact)] * bool(
            claim.numbers and not claim.option
        )


def _lacks_start(ctx: Context, claim: Claim) -> bool:
    """Whether it adds to a count that nobody has given."""
    is_known = any(claim.fact in each for each in ctx.state.facts.values())
    return claim.change > 0 and not (claim.option or is_known)


def _check(ctx: Context, claims: list[Claim]) -> None:
    """Refuse claims about several unnamed people, or about what the turn's moves decide."""
    unnamed = {fold(item.text) for claim in claims for item in claim.who if item.kind == "them"}
    if len(unnamed) > 1:  # one question cannot name them both
        ctx.refuse(_NAME_EACH)
    for claim in claims:
        if ctx.state.turn and ctx.config.turn and claim.fact in ctx.config.turn.sets:
            ctx.refuse(_OF_THE_TURN, label=ctx.config.facts[claim.fact].label)


def _owners(ctx: Context, claim: Claim) -> list[list[str]]:
    """For each owner of a claim, the players whom it may be."""
    state = ctx.state
    if ctx.config.facts[claim.fact].of == "table":
        return [[TABLE]]
    if "all" in kinds(claim.who) and state.players:
        return [[name] for name in state.players]
    if claim.who:
        return [players.candidates(ctx, item) for item in claim.who]
    holders = [name for name in state.players if _holds(state.fact(name, claim.fact), claim)]
    anyone = [state.me] if state.players in ([], [state.me]) else players.everyone(ctx)
    return [holders if claim.is_denied and holders else anyone]


def _holds(value: Value | None, claim: Claim) -> bool:
    return claim.option in value if claim.option and isinstance(value, list) else bool(value)


def _new_value(ctx: Context, owner: str, claim: Claim, is_first: bool) -> Value | None:
    """The fact's value after a claim. `is_first` is for the line's first claim about it."""
    fact, old = ctx.config.facts[claim.fact], ctx.state.fact(owner, claim.fact)
    input = facts.input_of(ctx, claim.fact)
    old = input.default if old is None else old
    if isinstance(input.kind, Many):
        held = list(old) if isinstance(old, list | tuple) else []
        if claim.is_denied and not (fact.counted and claim.change):
            return [each for each in held if claim.option not in (None, each)]
        if fact.counted:  # with no gain or loss, the whole hand is being told
            return _new_counts(ctx, claim, held if claim.change or not is_first else [])
        held = [] if claim.is_all and is_first else held
        return list(dict.fromkeys([*held, claim.option or ""]))
    if claim.is_denied:
        return None if fact.of == "table" else facts.validated(ctx, claim.fact, 0)
    if isinstance(input.kind, Choice):
        return facts.validated(ctx, claim.fact, "-".join(map(str, claim.numbers)))
    if not claim.change:
        return facts.validated(ctx, claim.fact, claim.numbers[0])
    old = 0 if old is None and fact.is_score and claim.change > 0 else old
    if not isinstance(old, int):
        ctx.refuse(_NOT_KNOWN, label=fact.label)
    return facts.validated(ctx, claim.fact, old + claim.change * claim.numbers[0])


def _new_counts(ctx: Context, claim: Claim, held: list[str]) -> Value:
    """The same, for a fact whose options may each be held several times."""
    count, counts = (claim.numbers or [1])[0], Counter(held)
    facts.validated(ctx, claim.fact, count, Whole(0, _MOST_HELD))
    if not claim.option:
        return _spread(ctx, claim, held, count)
    counts[claim.option] += count * (claim.change or 1)
    if min(counts.values()) < 0:
        ctx.refuse(_NOT_HELD, held=facts.describe(ctx, claim.fact, held))
    in_order = [each for each in facts.options(ctx, claim.fact) for _ in range(counts[each])]
    return facts.validated(ctx, claim.fact, in_order)


def _spread(ctx: Context, claim: Claim, held: list[str], count: int) -> Value:
    """A count with no colours is spread evenly over them, which the reply says."""
    options, total = facts.options(ctx, claim.fact), len(held) + count * (claim.change or 1)
    if total < 0:
        ctx.refuse(_NOT_HELD, held=facts.describe(ctx, claim.fact, held))
    if total:
        ctx.notes.append(ctx.say(_SPREAD, label=ctx.config.facts[claim.fact].label))
    spread = sorted((options[at % len(options)] for at in range(total)), key=options.index)
    return facts.validated(ctx, claim.fact, spread)
