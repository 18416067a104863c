"""Putting a scan right: what to look at, recording a correction, and the page of crops."""
