tile:
  - {id: bend, copies: 3, edges: [lane, lane, field, field]}
  - {id: straight, copies: 3, edges: [lane, field, lane, field]}
  - {id: fork, copies: 2, edges: [lane, lane, lane, field]}
