"""The built-in strategies, and the helpers that any strategy can call."""
