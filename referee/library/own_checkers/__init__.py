"""Checkers that the players write as data: `NAME.checker.toml`, in a game's folder."""
