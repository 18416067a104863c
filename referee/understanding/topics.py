"""Which checkers a word speaks of, by their titles, their labels and the text of their rules."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from referee.rules.digest import Rule
from referee.text.terms import terms
from referee.understanding.slots import Frame, label_marks

# For each term, the checkers that have it. NO_CHECKER stands for the rules that have none.
Topics = Mapping[str, list[str]]
NO_CHECKER = ""
IN_TITLE, IN_LABEL, IN_RULE = "title ", "label ", ""  # each starts the terms of that source


def topics(frames: Iterable[Frame], rules: Iterable[Rule] = ()) -> dict[str, list[str]]:
    found: dict[str, set[str]] = defaultdict(set)

    def add(checker: str, source: str, said: Iterable[str]) -> None:
        for term in said:
            found[source + term].add(checker)

    for frame in frames:
        title, id = frame.labels.title, frame.checker
        add(id, IN_TITLE, (*terms(f"{id} {title.en}", "en"), *terms(title.fr, "fr")))
        add(id, IN_TITLE, (f"@{mark}" for mark in label_marks(title.en)))
        add(id, IN_LABEL, (stem for slot in frame.slots for stem in slot.label_stems))
        add(id, IN_RULE, terms(frame.words.also, None))
    for rule in rules:
        add(rule.checker or NO_CHECKER, IN_RULE, terms(rule_text(rule), None))
    return {term: sorted(ids) for term, ids in found.items() if not term.isdigit()}


def rule_text(rule: Rule) -> str:
    said = (rule.title.en, rule.title.fr, rule.summary.en, rule.summary.fr, rule.words)
    return " ".join((*said, *rule.names, *rule.cues))
