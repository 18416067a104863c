"""Misreadings of the shortest English words, which a lexicon cannot tell apart."""

from referee.ingest.cleanup.draft import Draft

_AFTER_I = "am|have|can|do|don|may|get|was|will|play|roll|want|need|use|attack|move|take|still"


def mend_strokes(draft: Draft) -> None:
    draft.sub(rf"(?<!\S)[|l\[\]](?= (?:{_AFTER_I})\b)", "I", "confusion")
    draft.sub(r"(?<!\S)[|lÏÎ](?=[ftn] [a-z])", "I", "confusion")
    draft.sub(r"(?<=\b[Tt]u)m(?=s?\b)", "rn", "confusion")
    draft.sub(r"(?<=[a-z,] )à(?=\s[a-z])(?! la\b)", "a", "confusion")
    draft.sub(r"(?<=[a-z] )(?:0(?=[fn] [a-z]))", "o", "confusion")
