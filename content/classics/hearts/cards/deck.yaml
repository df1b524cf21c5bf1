# Each line makes four cards. The suit is added to the id, as in `queen-of-spades`.
card:
  - {id: two-of, rank: 2, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: three-of, rank: 3, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: four-of, rank: 4, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: five-of, rank: 5, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: six-of, rank: 6, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: seven-of, rank: 7, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: eight-of, rank: 8, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: nine-of, rank: 9, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: ten-of, rank: 10, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: jack-of, rank: 11, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: queen-of, rank: 12, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: king-of, rank: 13, each: {suit: [clubs, diamonds, hearts, spades]}}
  - {id: ace-of, rank: 14, each: {suit: [clubs, diamonds, hearts, spades]}}
