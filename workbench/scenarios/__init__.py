"""Scenarios: the tests that a designer writes. docs/scenarios.md explains them.

`suite.load_suite` reads and checks them, with no need of the engine. `running.run_scenarios` plays them.
"""
