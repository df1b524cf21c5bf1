"""Puts a card's checked rules into English. Outsiders use `cards`, `faults` and `numbers`."""
