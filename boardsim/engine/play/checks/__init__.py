"""Finds what is wrong with a user's strategy before it plays."""
