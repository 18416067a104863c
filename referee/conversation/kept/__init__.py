"""The facts that a game keeps, and the ways of saying them."""
