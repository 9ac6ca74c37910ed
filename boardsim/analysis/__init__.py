"""The questions that users ask, each with its result."""
