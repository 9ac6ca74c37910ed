"""The language of habits: its expressions, their compiled interpreter, and playbooks."""
