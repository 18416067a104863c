"""The former name of `roll_checker`, for the modules that still import it."""

from referee.rules.roll_checker import ROLL, Tables, roll_checker

__all__ = ["ROLL", "Tables", "roll_checker"]
