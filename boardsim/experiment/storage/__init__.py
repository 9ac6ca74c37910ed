"""Keeps games and results on disk."""
