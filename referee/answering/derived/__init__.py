"""Load the checkers that were derived from a game's rulebooks, rule with them, and list them."""
