"""Former name of `edit_buffer`."""

from referee.ingest.cleanup.edit_buffer import Change

__all__ = ["Change"]
