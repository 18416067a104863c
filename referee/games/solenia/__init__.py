"""Solenia's appendix: expulsion powers, Winter boards, Upgrade tiles and the solo game."""
