"""The number that "how many?" or "what do I pay?" asks for."""

from referee.answering.values.question import Question, Value
from referee.rules.results import ResultWords
from referee.text.gazetteer import listed
from referee.understanding.asked import AND, Clause, main_part

TOTAL = ("in all", "in total", "altogether", "en tout", "au total", "au final", "overall")
# With these, "what" asks for the whole ruling.
_EVENTS = ("happen", "happens", "what hits", "se passe", "arrive t", "risque", "subis", "subit")
_ARTICLES = {"the", "my", "his", "her", "le", "la", "les", "du", "des", "mon", "mes", "ses"}


def amount(question: Question) -> Value | None:
    """With "I have 4 coins", a gain of 3 comes to 7 "in all"."""
    value, candidates = _amount(question), by_unit(question)
    held = _only({question.held(each, "gained") for each in candidates} - {None})
    is_gain = any(question.named(each, "words") for each in candidates)
    is_sum = question.asked.says("now", "then", "maintenant") or "plus" in question.line.words
    is_gain &= not question.asked.says("en ai combien", "do i have", "will i have")
    is_sum |= question.asked.says("after", "apres")
    is_total = question.asked.says(*TOTAL, "total") or (is_sum and not is_gain)
    return value + held if value is not None and held is not None and is_total else value


def _amount(question: Question) -> Value | None:
    candidates = by_unit(question)
    if question.asked.is_negated and asks_for(question, "left"):  # "how many can't stay?"
        return _main(question, [each for each in candidates if question.named(each, "opposite")])
    for idea in ("lacking", "left"):
        if asks_for(question, idea):
            return _rest(question, candidates, idea)
    candidates = [each for each in candidates if each.words not in ("@left", "@lacking")]
    named = [each for each in candidates if question.named(each, "words")]
    if not named and any(question.named(each, "opposite") for each in candidates):
        return None
    if question.asked.kind == "how_many":
        return _main(question, named or candidates)
    counted = [each for each in candidates if each.words and question.named(each, "unit")]
    if question.asked.says(*_EVENTS):
        return None
    both = [each for each in counted if each in named]
    values = {question.value_of(each) for each in both or counted or named}
    return _only(values - {0} or values)


def asks_for(question: Question, idea: str) -> bool:
    """Whether the main part of the clause asks what is "left", or "lacking"."""
    clause = main_part(question.asked.clause)
    places = [each.places[0] for each in question.named(idea, "words")]
    return any(at < len(clause) and not _is_adjective(clause, at) for at in places)


def _is_adjective(clause: Clause, at: int) -> bool:
    """As in "the remaining humans" and "le bois restant"."""
    before = [token.word for token in clause[max(0, at - 2) : at]]
    return clause[at].word.endswith(("ing", "ant", "ants")) and not _ARTICLES.isdisjoint(before)


def by_unit(question: Question) -> list[ResultWords]:
    """The results that count what is asked for: all of them, if the question names no unit."""
    amounts = [each for each in question.results.answers if each.unit]
    unit = [token for token in question.asked.clause if token.word in question.asked.unit]
    if not unit:
        return amounts
    start = question.asked.clause.index(unit[0])
    reach = range(start, start + len(unit))
    named = [
        each
        for each in amounts
        if any(found.places.start in reach for found in question.named(each, "unit"))
    ]
    is_verb = any(
        found.places.start in reach for each in amounts for found in question.named(each, "words")
    )
    is_slang = len(amounts) == 1 and not unit[0].things and not _is_input(question, unit[0].word)
    return named or (amounts if is_verb or is_slang or asks_for(question, "left") else [])


def _is_input(question: Question, word: str) -> bool:
    words = question.checker.words
    return bool(words and any(word in listed(str(each)) for each in words.inputs.values()))


def _main(question: Question, candidates: list[ResultWords]) -> Value | None:
    """The first that is not zero: an action that costs 2 actions and no NUT costs 2."""
    values = [question.value_of(each) for each in candidates]
    if not AND.isdisjoint(question.asked.unit):
        return _only({*values})
    if question.asked.unit or question.results.players:
        return values[0] if values else None
    known: dict[str, Value] = {}  # the first of each unit
    for words, value in zip(candidates, values, strict=True):
        if value is not None:
            known.setdefault(words.unit, value)
    return next(filter(None, known.values()), 0) if known else None


def _rest(question: Question, candidates: list[ResultWords], idea: str) -> Value | None:
    """What is left or lacking: a result of its own, or else from what the player has."""
    for each in candidates:
        if f"@{idea}" in listed(each.words):
            return question.value_of(each)
    for each in candidates:
        held, spent = question.held(each), question.value_of(each)
        if held is not None and spent is not None:
            return max(0, spent - held) if idea == "lacking" else _if_positive(held - spent)
    return None


def _if_positive(number: float) -> float | None:
    return number if number >= 0 else None


def _only(values: set[Value | None]) -> Value | None:
    return values.pop() if len(values) == 1 else None
