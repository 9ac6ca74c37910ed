"""Players that work for any game, and the strings that name players."""
