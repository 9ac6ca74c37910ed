"""What a game and a strategy are."""
