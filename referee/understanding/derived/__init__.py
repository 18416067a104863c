"""Find the derived rule that a question is for, by the units of its numbers and by its words."""
