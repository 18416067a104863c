"""Answer one request on one game. Nothing here keeps state between requests."""
