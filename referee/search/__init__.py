"""From a question to ranked passages, or to "the rules don't say"."""
