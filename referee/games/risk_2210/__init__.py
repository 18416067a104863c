"""Risk 2210 A.D.: five years of war on land, under the sea and on the Moon."""
