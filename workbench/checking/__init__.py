"""What `check` does around the checker: whole folders, formats for other programs, and watching."""
