"""What is wrong with a game: one run, and a ranked list of what to change.

`reviewing` runs it. `cards`, `fairness`, `plans` (by the experiments of `habits`) and `pace` each take `readings`,
some of which are findings. `changes` sets two reviews side by side, and `report` lays one out.
"""
