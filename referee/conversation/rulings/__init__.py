"""From a question and the state to a ruling, through questions back and follow-ups."""
