"""The one judge of moves. Hints, warnings, reviews, advice and examples all have their verdicts from it.

company.py      who plays on: the strong player, and the rivals or their stand-ins
rollouts.py     plays turns on in the same sampled worlds
samples.py      keeps their endings for one decision, and plays more where a figure is still rough
calibration.py  corrects the network's chances at a table that it does not know
losses.py       works out what each turn loses to the best, and the chance to win
reasons.py      finds the event that shows why one turn beats another
judgment.py     holds all that for one decision
verdict.py      is what it says of one move
judge.py        keeps a judge ready for each table
"""
