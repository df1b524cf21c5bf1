card:
  - {id: card, each: {rank: 1 to 13}}

prize:
  - {id: prize, each: {points: 1 to 13}}
