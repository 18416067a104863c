"""Spyrium: place workers between the market's cards, then withdraw them for money or cards."""
