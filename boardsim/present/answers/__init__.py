"""Puts the findings of an answer into English. A sentence must be true of the games that its findings name."""
