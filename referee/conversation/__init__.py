"""A conversation with the referee: questions, replies, follow-ups, facts and turns.

`step.py` takes one line, and `handlers.py` lists the kinds of line in the order that they are
tried. `sitting.py` adds saving, undo and the log; `from_answer.py` goes on from a lone answer.
Nothing here knows a particular game: each declares what it keeps in its `table.toml`.
"""
