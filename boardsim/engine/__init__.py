"""What a game must provide, and the machinery that compiles and plays it. Knows no game."""
