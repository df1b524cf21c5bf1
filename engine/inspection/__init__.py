"""What screens and printers need beyond a view, as plain data, so that they need not know how a match is stored.

`fields` says what can be changed by hand and how a field came to be, `steps` words a step, `printed`
what is on each card, `bot_task` has a bot choose in another process, and `bot_code` loads the bots' compiled code.
`previews` says what an answer will do, as far as `foresight` can run it and `joint_choices` allows.
`recaps` and `retracing` go back over what has been played, for one seat and for a playtest's report.
"""
