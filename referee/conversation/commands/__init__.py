"""The commands, their names and their completion."""
