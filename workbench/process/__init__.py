"""How a command uses this computer, or others.

`collector` spares it searches for garbage, and `full_disk` and `interrupting` stop it.
`cluster` reaches a Dask cluster.
"""
