"""Lets `python -m referee` run the command."""

from referee.cli import main

main()
