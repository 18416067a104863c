"""The commands of a sitting, such as `undo` and `roll`."""
