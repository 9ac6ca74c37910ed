"""Getting better at a game by playing it."""
