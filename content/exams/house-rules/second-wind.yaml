name: Second wind
text: You are out on your fifth wound, not your fourth. The extra wound slot has no penalty.
set:
  wound_limit: 5
cards:
  wound_slot:
    - {id: second-wind, origin: invented, copies: 4, place: 5, text: No penalty.}
