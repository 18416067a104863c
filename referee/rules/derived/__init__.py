"""The rules with numbers that were read from a rulebook, and the recipes that compute them."""
