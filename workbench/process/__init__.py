"""How a command uses this computer.

`cores` counts its cores, `collector` spares it searches for garbage, and `full_disk` and `interrupting` stop it.
"""
