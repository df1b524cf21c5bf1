"""Any game as a PettingZoo environment. It needs the `learning` extra.

Outsiders use only `environment`.
"""
