"""From a player's words to a checker and its inputs. Knows no game."""
