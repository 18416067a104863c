"""Ask for the one number that a player's own case lacks: "how many cards do I get?"."""

from collections.abc import Callable, Iterator

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import Language, word_set

# Not the French "on", which asks about the rule itself as often.
_SPEAKER = word_set("i we me us my our je j moi nous mes nos")
_AMOUNT = word_set("many much combien")
_OWNED = word_set("my our mes nos")
_COUNTS = (2, 3, 4)  # which are tried in place of a "my"
_MOST_PLAYERS = 8  # which are tried
_WE_ARE = Phrase("we are {count} players, {line}", "on est {count} joueurs, {line}")
_HOW_MANY_PLAYERS = Phrase("How many players are you?", "Combien de joueurs êtes-vous ?")
_HOW_MANY = Phrase("How many do you have ({of})?", "Combien en avez-vous ({of}) ?")


def question_back(rulebook: Rulebook, line: Utterance, language: Language) -> Answer | None:
    """None unless one and the same rule would answer, whatever the number, and not always alike."""
    is_asked = not (_SPEAKER.isdisjoint(line.words) or _AMOUNT.isdisjoint(line.words))
    if not (is_asked and (derived := rulebook.derived)):
        return None
    from referee.understanding.derived.question import question_of  # a look-up never needs it

    question = question_of(line, line.language or language)
    if not (question and question.wants_amount) or any(not t.is_article for t in question.told):
        return None
    for lines in _completed(line, derived.derivation.players.holds, question.language):
        if name := _only_rule(rulebook, lines):
            unit = derived.rules[name].relation.takes[0]
            prompt = _HOW_MANY_PLAYERS if unit.role == "players" else _HOW_MANY
            answer = rulebook.rule(name, {}, language)
            answer.message = prompt.say(language, of=unit.words)
            answer.prompts = dict.fromkeys(answer.missing, answer.message)
            return answer if len(answer.missing) == 1 else None
    return None


def _completed(
    line: Utterance, may_play: Callable[[int], bool], language: Language
) -> Iterator[list[Utterance]]:
    """For each number that may be missing, the line with some values of it."""
    from referee.understanding import cues

    if owned := [at for at, token in enumerate(line.tokens) if token.word in _OWNED]:
        yield [cues.rewritten(line, (), {owned[-1]: str(count)}) for count in _COUNTS]
    counts = filter(may_play, range(2, _MOST_PLAYERS + 1))
    yield [Utterance(_WE_ARE.say(language, count=count, line=line.text)) for count in counts]


def _only_rule(rulebook: Rulebook, lines: list[Utterance]) -> str | None:
    """The rule whose own result answers each line. A further step would be lost in the reply."""
    from referee.answering.derived.rulings import readings_of

    names, values = set[str](), set[object]()
    for line in lines:
        match readings_of(rulebook, line):
            case [(reading, value)] if reading.step == "amount" and value is not None:
                names.add(reading.relation.name)
                values.add(value)
            case _:
                return None
    return names.pop() if len(names) == 1 and len(values) > 1 else None
