"""Presents a playbook as a card to take to the table: what it wins, its printed form, and example turns."""
