"""The bots, and simulations between them."""
