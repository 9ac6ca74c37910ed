"""The steps of which the answers are made."""
