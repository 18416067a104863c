"""Galaxy Trucker: the cards of the Big Expansion, and the ship that they act on."""
