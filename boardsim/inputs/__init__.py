"""The one way in for every file that people write."""
