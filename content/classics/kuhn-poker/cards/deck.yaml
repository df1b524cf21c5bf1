card:
  - {id: jack, rank: 1}
  - {id: queen, rank: 2}
  - {id: king, rank: 3}
