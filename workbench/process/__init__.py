"""How a command uses this computer: its cores, memory, disks and Ctrl-C."""
