"""Answers questions. Each kind is a recipe, made of the same steps:

    record -> propose -> race -> confirm -> findings -> words

The steps hand one another the typed data of `boardsim.findings`. Only `boardsim.present.answers` writes English.
"""
