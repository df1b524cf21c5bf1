"""From a game's files to its manifest and cards."""
