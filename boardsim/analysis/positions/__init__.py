"""Works with single positions: reading them, playing on from them, advice and replays."""
