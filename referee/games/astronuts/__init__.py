"""Astronuts: roll for actions, land on planets, dig NUTS and found colonies."""
