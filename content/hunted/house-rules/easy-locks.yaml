name: Easy locks
text: Chests open on 3 or more. Characters with a lock bonus keep it.
set:
  lock: 3
