"""Reads the files that people write, and writes outputs safely."""
