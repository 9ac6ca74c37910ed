"""Finds the lines of `playbook` and `explain`: a judge's scores suggest them, and whole games decide.

A *judge* is a player whose scores for moves are trusted. A move's *regret* is how far it is below the judge's best.

    decisions.py        records a sample of a player's decisions, with each judge's scores
    conditions.py       the thresholds on terms that lines are made of
    beam_search.py      finds the conditions that gain most on such a sample

    playbook_search.py  `playbook`: improves a card, stage by stage, with the help of
      critic.py           a judge that has learned what moves are worth to this very card
      checklists.py       proposes edits to a checklist
      price_lists.py      proposes edits to a price list, by the model in logit.py
      edits.py            what an edit is, and how hard a card is to learn
      trials.py           tries the edits in real games

    differences.py      `explain`: finds where one player does better than another
    rule_fitting.py     `ask`: finds the situations in which one habit pays

A constant that is called "chosen" was set by judgment, and no measurement of it is on record. Changing any constant
here changes what a search finds for a seed.
"""
