"""What a designer learns from a match that people played.

The `diary` keeps notes and times during play. Afterwards, for an `order`, `study` joins it to the match, which `rounds`
divides up, and `report` lays out the sections that `course`, `timing` and `habits` make.
"""
