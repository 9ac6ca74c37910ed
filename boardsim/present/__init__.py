"""Turns findings into words, plots and pages."""
