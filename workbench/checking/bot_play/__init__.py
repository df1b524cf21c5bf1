"""`check --play`: bots play to find what goes wrong, and a failing game is cut down and saved."""
