"""spaCy, loaded once. Only ingest may import this: a question must not wait for it."""

from functools import cache

import spacy
from spacy.util import compile_infix_regex


@cache
def pipeline() -> spacy.Language:
    """Tokens and sentences in any language; the French pipeline takes three times as long to load.

    A token ends at an elision, so that `l'attaque` is `l'` and `attaque`.
    """
    nlp = spacy.blank("xx")
    infixes = [*(nlp.Defaults.infixes or ()), r"(?<=[^\W\d_]['’])(?=[^\W\d_])"]
    nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer  # type: ignore[attr-defined]
    nlp.add_pipe("sentencizer")
    return nlp
