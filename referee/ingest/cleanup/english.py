"""Fix OCR errors in the shortest English words, where a lexicon is no help."""

from referee.ingest.cleanup.edit_buffer import EditBuffer

_AFTER_I = "am|have|can|do|don|may|get|was|will|play|roll|want|need|use|attack|move|take|still"
_NEGATED = "do|does|did|is|are|was|has|have|could|should|would"


def fix_strokes(buffer: EditBuffer) -> None:
    buffer.sub(rf"(?<!\S)[|l\[\]](?= (?:{_AFTER_I})\b)", "I", "confusion")
    buffer.sub(r"(?<!\S)[|lÏÎ](?=[ftn] [a-z])", "I", "confusion")  # lf
    buffer.sub(r"(?<=\b[Tt]u)m(?=s?\b)", "rn", "confusion")  # tum
    buffer.sub(
        r"(?<=\b[Ii]f )1(?= am\b)|(?<=\b[Cc]an )1(?= (?:use|play|still)\b)", "I", "confusion"
    )
    buffer.sub(r"(?<=[a-z,]\s)[àÀ](?=\s\w)(?! la\b)", "a", "confusion")
    buffer.sub(r"(?<!\S)[àÀ](?=\s\w)(?! la\b)", "A", "confusion")
    buffer.sub(r"(?<=[a-z]{2}\s)[éïîltk](?=s\s[a-z])", "i", "confusion")  # ts for is
    buffer.sub(rf"\b({_NEGATED})nt\b", r"\1n't", "glued words")
    buffer.sub(r"(?<=[a-z] )0(?=[fn] [a-z])", "o", "confusion")  # 0f
