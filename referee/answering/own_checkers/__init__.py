"""The checkers that players write. Most games have none, and never load this."""
