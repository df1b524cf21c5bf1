"""Scenarios: the tests that a designer writes. docs/scenarios.md explains them.

`suite` reads and checks them into a `script`, with no need of the engine. `running` plays them all and `playing` one,
and `questions` puts one to the engine's odds. `coverage` lists the card effects to reach. Whatever writes scenarios or
their schemas shares their `descriptions` and `rows`.
"""
