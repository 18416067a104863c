"""What the commands call. `Referee` is the way in.

The modules here answer. `keeping/` changes the library and reports on it, and `own_checkers/`
runs the checkers that players write.
"""
