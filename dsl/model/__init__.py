"""What a checked game is made of, starting from `game`. Every module here is public, and none reads a file."""
