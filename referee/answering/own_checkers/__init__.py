"""Load, test and start the checkers that players write. A game with none never imports this."""
