"""Questions: scenarios that ask how likely something is."""
