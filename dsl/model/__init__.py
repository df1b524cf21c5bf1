"""What a checked game is made of."""
