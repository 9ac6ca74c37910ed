"""Finding habits: a judge's scores suggest them, and whole games decide."""
