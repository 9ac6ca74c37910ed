"""A recipe for each kind of question about how to play. Each returns its findings."""
