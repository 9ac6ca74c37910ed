"""The parts of a `Game`, each with its own keywords."""
