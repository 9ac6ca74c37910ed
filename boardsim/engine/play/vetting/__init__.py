"""What is wrong with a user's strategy, found before it plays."""
