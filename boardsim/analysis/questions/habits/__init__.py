"""Is a habit worth having? Watch when it comes up, search for its best form, and confirm that on fresh deals."""
