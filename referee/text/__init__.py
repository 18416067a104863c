"""One normaliser for the index and the question."""
