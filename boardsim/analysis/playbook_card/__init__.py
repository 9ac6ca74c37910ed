"""A playbook as a card to take to the table: what it wins, how it is printed, and turns worked through by it."""
