"""The word lists that go with the weights."""

import re
from collections import Counter
from collections.abc import Iterable

from simplemma import is_known

from referee.rules.digest import Rule
from referee.text.terms import stems
from referee.text.utterance import Utterance
from referee.text.words import LANGUAGES, fold_word
from referee.understanding.topics import rule_text
from referee.understanding.which_game import profile_words


def common_words(questions: Iterable[str]) -> frozenset[str]:
    """Real words that players write in lower case: neither names nor typos."""
    text = "\n".join(questions)
    lower = [word for word in re.findall(r"[^\W\d_]+", text) if word.islower()]
    within = re.findall(r"(?<=[\w,] )[^\W\d_]+", text)  # where a capital tells a name
    as_word = Counter(map(fold_word, lower))
    as_name = Counter(fold_word(word) for word in within if word.istitle())
    real = {fold_word(word) for word in set(lower) if is_known(word, LANGUAGES)}
    # A dictionary has "bob" and "pat", and now and then a player types them so.
    return frozenset(word for word in real if as_name[word] < 2 * as_word[word])


def profile(questions: list[str], rules: Iterable[Rule]) -> dict[str, float]:
    """In what share of a game's questions and rules each stem stands."""
    texts = questions + [rule_text(rule) for rule in rules]
    counts = Counter(
        stem
        for text in texts
        for stem in {each for word in profile_words(Utterance(text)) for each in stems(word)}
    )
    return {stem: round(count / len(texts), 4) for stem, count in sorted(counts.items())}
