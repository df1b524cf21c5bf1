"""The browser table: a server that holds the matches, and pages that draw what it sends them."""
