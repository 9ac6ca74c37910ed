"""Turns totals into intervals and ratings."""
