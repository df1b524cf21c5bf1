"""Deals again what a seat cannot see.

Outsiders use `redealing` to get a deal and `sightings` for what a seat has seen. Search also drives the two dealers,
`permuting` (by a `plan`) and `replays`.
"""
