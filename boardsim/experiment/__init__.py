"""Plays games in batches, picks among candidates, and confirms the pick on fresh deals."""
