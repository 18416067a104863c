"""Load spaCy once, and only when a passage must be split into sentences."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language


@cache
def pipeline() -> "Language":
    """Tokens and sentences in any language; the French pipeline takes three times as long to load.

    A token ends at an elision, so that `l'attaque` is `l'` and `attaque`.
    """
    import spacy
    from spacy.util import compile_infix_regex

    nlp = spacy.blank("xx")
    infixes = [*(nlp.Defaults.infixes or ()), r"(?<=[^\W\d_]['’])(?=[^\W\d_])"]
    nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer  # type: ignore[union-attr]
    nlp.add_pipe("sentencizer")
    return nlp
