"""Answers whether a habit is worth having: watches for it, searches for its best rule, and confirms that."""
