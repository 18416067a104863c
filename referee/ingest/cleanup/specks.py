"""Former name of `stray_marks`."""

from referee.ingest.cleanup.stray_marks import is_noise

is_debris = is_noise
