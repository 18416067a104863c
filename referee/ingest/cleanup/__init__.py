"""Repair what is certain, doubt the rest, and keep the raw text with each edit."""

from referee.ingest.cleanup.cleaner import Cleaner
from referee.ingest.cleanup.draft import Draft

__all__ = ["Cleaner", "Draft"]
