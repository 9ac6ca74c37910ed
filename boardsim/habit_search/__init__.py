"""Finds the lines of `playbook` and `explain`: a judge's scores suggest them, and whole games decide."""
