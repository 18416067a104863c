"""Follow up a question on a derived rule, by asking it again with the new numbers in place.

Such a question may add a step of its own, such as a total, which only its wording holds.
"""

from referee.answering.answer import Answer
from referee.conversation.context import Context
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, numbers
from referee.conversation.rulings.wording import ASIDES, opening_length, own_question
from referee.conversation.state import Case
from referee.rules.roll_checker import ROLL
from referee.text.language import ALL_STOP_WORDS
from referee.text.phrase import Phrase
from referee.text.utterance import ARTICLES, Utterance
from referee.understanding import cues
from referee.understanding.asked import asked
from referee.understanding.lexicon import Item

READ_AS = Phrase("Read as: {question}", "Lu comme : {question}")
_WE_ARE = Phrase("we are {count} players", "on est {count} joueurs")
_I_HAVE = Phrase("I have {count} {things}", "j'ai {count} {things}")
_HAS = Phrase("{name} has {count} {things}", "{name} a {count} {things}")


def is_derived(ctx: Context, checker: str) -> bool:
    return checker != ROLL and ctx.game.checker(checker).origin == "derived"


def _ask(ctx: Context, line: Utterance) -> Reply | None:
    """The ruling of a derived rule on a line that the player did not type."""
    answer = ctx.look_up(line)
    if not (answer.ruling and is_derived(ctx, answer.ruling.checker.partition(".")[2])):
        return None
    reply = kept(ctx, line, answer)
    reply.notes.append(ctx.say(READ_AS, question=line.text))
    return reply


def kept(ctx: Context, line: Utterance, answer: Answer) -> Reply:
    """The reply with a derived ruling, whose case is kept for follow-ups."""
    ctx.state.case = cases.case_from_answer(ctx, line, answer)
    ctx.state.asked, ctx.state.topic = None, line.text
    return Reply(answer=answer)


def with_the_table(ctx: Context, line: Utterance) -> Reply | None:
    """Ask again with what the table knows: how many play, or what the player has."""
    state, question = ctx.state, asked(line)
    if not (question and state.game and ctx.rulebook.derived):
        return None
    named = [name for name in state.players if name.lower() in line.text.lower().split()]
    is_mine = question.about == "me" or "me" in line.marks
    told = [
        ctx.say(
            _I_HAVE if player == state.me else _HAS, name=player, count=count, things=fact.label.en
        )
        for player in named[:1] or ([state.me] if is_mine else state.players)
        for name, fact in ctx.config.facts.items()
        if isinstance(count := state.fact(player, name), int)
    ]
    seats = [ctx.say(_WE_ARE, count=state.player_count)] if state.player_count else []
    before = ctx.conversation
    found = []
    for each in (*seats, *told):
        ctx.conversation = before.copy()
        if reply := _ask(ctx, Utterance(f"{each}, {line.text}")):
            found.append((reply, ctx.conversation))
    is_clear = len({repr(reply.answer and reply.answer.value) for reply, _ in found}) == 1
    ctx.conversation = found[0][1] if is_clear else before
    return found[0][0] if is_clear else None


def follow_up(ctx: Context, case: Case, line: Utterance) -> Reply | None:
    """None unless the line gives a number, and the question then gets a ruling."""
    told, line = Utterance(case.told), _with_numbers(line)
    items = ctx.keywords(line)
    items, replaced = numbers.without_replaced(line, items)
    places = {
        str(each.at): each.value
        for each in told.quantities
        if told.tokens[each.at].word not in ARTICLES
    }
    put: dict[int, str] = {}
    added: list[str] = []
    for at, item in enumerate(items):
        if item.kind != "number":
            continue
        noun = next((each.text for each in items[at + 1 : at + 2] if each.kind == "unknown"), "")
        old = _replaced_by(
            line, item, told, {k: v for k, v in places.items() if int(k) not in put}, replaced
        )
        if old is None or (
            _is_new(noun, told, line) and told.token(old + 1).word not in ALL_STOP_WORDS
        ):
            added.append(f"{item.text} {noun}")
        else:
            step = numbers.step(line, items, at)
            put[old] = f"{places[str(old)] + step * item.number if step else item.number:g}"
    if not (put or added) or (added and not all(each.split()[1:] for each in added)):
        return None
    added += [
        word
        for word in _content(line)
        if _is_new(word, told, line) and word not in " ".join(added).lower()
    ]
    return _ask(ctx, _retold(told, put, added, line))


def _with_numbers(line: Utterance) -> Utterance:
    """With digits in "une de plus" and in "without a shield"."""
    put, dropped = {}, []
    for at, token in enumerate(line.tokens):
        if token.word in ("un", "une") and cues.opens(line.tokens[at + 1 :], "more"):
            put[at] = "1"
        elif token.word in ("without", "sans") and not line.token(at + 1).word.isdigit():
            put[at] = f"{'avec' if token.word == 'sans' else 'with'} 0"
            dropped += [at + 1] * (line.token(at + 1).word in (*ARTICLES, "the", "le", "la", "les"))
    return cues.rewritten(line, dropped, put)


def _replaced_by(
    line: Utterance, item: Item, told: Utterance, places: dict[str, float], replaced: int | None
) -> int | None:
    """The place of the old number that a new one stands for."""
    same = [at for at, value in places.items() if value == replaced]
    if len(found := same or [*places]) == 1:
        return int(found[0])
    alike = numbers.told_alike(line, item, told, places) if found else None
    return int(alike) if alike else None


def _is_new(word: str, told: Utterance, line: Utterance) -> bool:
    """Whether the first question lacks a word of the follow-up."""
    stems = {each[:4].removesuffix("s") for each in told.words}
    return any(
        each[:4].removesuffix("s") not in stems
        for each in Utterance(word).words
        if each in _content(line)
    )


def _content(line: Utterance) -> list[str]:
    """The words of a follow-up that may matter: not its opening, its question or a small one."""
    marks = {at for cue in ASIDES for each in cues.find(line.tokens, cue) for at in each}
    question = own_question(line)
    return [
        each.word
        for at, each in enumerate(line.tokens)
        if at >= opening_length(line) and at not in marks and each.word.isalpha()
        if not (each.form or each.marks or each.is_name or each.word in ALL_STOP_WORDS)
        if not (question and each in question.clause)
    ]


def _retold(told: Utterance, put: dict[int, str], added: list[str], line: Utterance) -> Utterance:
    """The first question with other numbers, and further words before the clause that asks."""
    told, own = cues.rewritten(told, (), put), own_question(line)
    question = asked(told)
    start = question.clause[0].start if question else len(told.text)
    situation, asking = told.text[:start].rstrip(" ,."), told.text[start:]
    if own and not any(each.form for each in (*own.clause, *(question.clause if question else ()))):
        asking = line.text[own.clause[0].start :]
    if not added:
        return Utterance(told.text[:start] + asking)
    with_them = f"{'avec' if told.language == 'fr' else 'with'} {' '.join(added)}"
    return Utterance(f"{situation} {with_them}, {asking}".strip())
