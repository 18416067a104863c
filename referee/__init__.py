"""Cited rulings on board games, offline, from scans of their rulebooks."""
