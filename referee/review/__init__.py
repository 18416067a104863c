"""Reviewing a scan: list its doubts, record corrections, and build the HTML page of crops."""
