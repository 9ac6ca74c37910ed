"""Intervals, sequential tests and ratings: arrays in, numbers out."""
