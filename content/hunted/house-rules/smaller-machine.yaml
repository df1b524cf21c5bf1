name: Smaller machine
text: The Innocents need five parts, not six.
set:
  parts_to_build: 5
