"""Carries a position over to edited rules: `counterparts` pairs what the two programs share, `things` and `effects`
move what lies on the table, `stack` the rules that are under way, and `carry` puts those together.
`invariants` says which of the game's own the result breaks.
"""
