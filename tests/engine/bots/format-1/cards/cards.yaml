card:
  - {id: low, rank: 1, copies: 3}
  - {id: middle, rank: 2, copies: 3}
  - {id: high, rank: 3, copies: 3}
