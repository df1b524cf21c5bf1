"""The workings of one match: choosing, history, edits and saves. It knows nothing of bots.

`engine.game.Match` is built on `progress` and starts from an `opening`. Others use `running` (a machine from one
decision to the next), `causes`, `rounds`, `editing`, `staging`, `saves` and `journal_files`.
"""
