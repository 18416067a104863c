"""The checkers, grouped by what their cards do to a player.

When a card is played on a ship, its result also has the keys of `ship.report`.
"""
