"""The compiled half of an experiment, which the learned bot's loop of play calls on.

`notebook` says what each word means. `watching` follows cards as they are drawn and come into play, and `steering`
narrows or redirects a pick. engine/simulation/experiments sets them up and reads what they noted.
"""
