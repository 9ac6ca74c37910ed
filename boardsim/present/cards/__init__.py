"""Prints a strategy card, and says what it wins."""
