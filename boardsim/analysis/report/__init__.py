"""`report` runs a card, an explanation, the questions and a tournament, and writes them up."""
