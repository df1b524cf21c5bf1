"""Writes a game's cards for other programs. `formats.py` lists the ways."""
