"""One moment of a game: reading it, playing on from it, advice and replays."""
