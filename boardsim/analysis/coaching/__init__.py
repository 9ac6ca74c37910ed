"""A person's own games: their records, the coach, and the review."""
