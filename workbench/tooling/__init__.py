"""The files that tie a game to editors and to continuous integration."""
