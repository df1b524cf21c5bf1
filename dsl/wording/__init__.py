"""Puts a card's checked rules into English. Outsiders use `cards`, `english`, `faults` and `numbers`."""
