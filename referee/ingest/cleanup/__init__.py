"""Clean up OCR text: repair what is certain, flag the rest as doubts, and record each edit."""

from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.edit_buffer import EditBuffer

Draft = EditBuffer  # former name

__all__ = ["Cleaner", "Draft"]
