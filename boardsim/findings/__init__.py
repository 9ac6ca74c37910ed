"""What was asked, and what the games showed, as typed data. `analysis` fills it in, and `present` puts it into words.

question.py     a question, with all that its file names
rules.py        the rules that an answer can give for a habit, and the player who follows them
finding.py      one figure, with the two strategies that were played for it
habit.py        all that was found about a habit, and the outcome that this makes
others.py       the same for two strategies, a playbook, a ranking and a number
design.py       the same for the questions about a game itself
explanation.py  why one strategy beats another
card.py         what a strategy card wins
"""
