"""What a seat is shown: views, options, the log and explanations."""
