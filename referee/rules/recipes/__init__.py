"""Recipes: checkers that are written as data, in a `NAME.checker.toml` file, and not as code."""
