"""From a situation and the state to a ruling, with its missing inputs and its follow-ups."""
