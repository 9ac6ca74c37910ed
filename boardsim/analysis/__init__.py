"""Holds the analyses that users run, such as `simulate` and `compare`, each with its result."""
