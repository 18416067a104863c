"""Misreadings of the shortest English words, which a lexicon cannot tell apart."""

from referee.ingest.cleanup.draft import Draft

_AFTER_I = "am|have|can|do|don|may|get|was|will|play|roll|want|need|use|attack|move|take|still"
_NEGATED = "do|does|did|is|are|was|has|have|could|should|would"


def mend_strokes(draft: Draft) -> None:
    draft.sub(rf"(?<!\S)[|l\[\]](?= (?:{_AFTER_I})\b)", "I", "confusion")
    draft.sub(r"(?<!\S)[|lÏÎ](?=[ftn] [a-z])", "I", "confusion")  # lf
    draft.sub(r"(?<=\b[Tt]u)m(?=s?\b)", "rn", "confusion")  # tum
    draft.sub(r"(?<=\b[Ii]f )1(?= am\b)|(?<=\b[Cc]an )1(?= (?:use|play|still)\b)", "I", "confusion")
    draft.sub(r"(?<=[a-z,]\s)[àÀ](?=\s\w)(?! la\b)", "a", "confusion")
    draft.sub(r"(?<!\S)[àÀ](?=\s\w)(?! la\b)", "A", "confusion")
    draft.sub(r"(?<=[a-z]{2}\s)[éïîltk](?=s\s[a-z])", "i", "confusion")  # ts for is
    draft.sub(rf"\b({_NEGATED})nt\b", r"\1n't", "glued words")
    draft.sub(r"(?<=[a-z] )0(?=[fn] [a-z])", "o", "confusion")  # 0f
