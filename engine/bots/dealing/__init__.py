"""Deals again what a seat cannot see.

Outsiders use `redealing` to get a deal and `sightings` for what a seat has seen.
"""
