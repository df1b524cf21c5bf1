"""JSON Schemas for the files that designers write and the matches that they save."""
