"""Answer one request on one game. No answer depends on an earlier request."""
