"""The word lists that go with the weights."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from simplemma import is_known

from referee.rules.digest import Digest, Rule
from referee.text.terms import stems, terms
from referee.text.words import LANGUAGES, fold_word
from referee.understanding.story import Story
from referee.understanding.weights import Table
from referee.understanding.which_game import subjects

_BROADEST = 4  # a stem that more checkers share tells none of them


def known(questions: Iterable[str]) -> list[str]:
    """Real words that players write in lower case: neither names nor typos."""
    text = "\n".join(questions)
    lower = [word for word in re.findall(r"[^\W\d_]+", text) if word.islower()]
    within = re.findall(r"(?<=[\w,] )[^\W\d_]+", text)  # where a capital tells a name
    as_word = Counter(map(fold_word, lower))
    as_name = Counter(fold_word(word) for word in within if word.istitle())
    real = {fold_word(word) for word in set(lower) if is_known(word, LANGUAGES)}
    # A dictionary has "bob" and "pat", and now and then a player types them so.
    return sorted(word for word in real if as_name[word] < 2 * as_word[word])


def familiar(stories: Iterable[Story]) -> list[str]:
    """Rarer stems are left out, so that training meets strange words as often as play does."""
    counts = Counter(key for story in stories for key in {token.key for token in story.tokens})
    return sorted(key for key, count in counts.items() if count > 2)


def topics(digest: Digest) -> dict[str, Table]:
    checkers = defaultdict(set)
    for rule in digest.rules.values():
        for term in terms(_text(rule), None):
            checkers[term].add(rule.checker or "")
    return {
        term: dict.fromkeys(sorted(ids), round(0.5 / len(ids), 2))
        for term, ids in checkers.items()
        if len(ids) <= _BROADEST and not term.isdigit()
    }


def profile(questions: list[str], digest: Digest) -> dict[str, float]:
    """In what share of a game's questions and rules each stem stands."""
    texts = questions + [_text(rule) for rule in digest.rules.values()]
    counts = Counter(
        s for text in texts for s in {s for word in subjects(text) for s in stems(word)}
    )
    return {stem: round(count / len(texts), 4) for stem, count in sorted(counts.items())}


def _text(rule: Rule) -> str:
    said = (rule.title.en, rule.title.fr, rule.summary.en, rule.summary.fr, rule.words)
    return " ".join((*said, *rule.names, *rule.cues))
