"""Positions and moves as people write and see them."""
