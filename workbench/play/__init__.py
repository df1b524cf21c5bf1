"""What the terminal and the browser both do so that no match is lost."""
