"""Draws frames as matplotlib figures, in the house style."""
