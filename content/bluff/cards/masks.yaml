mask:
  - id: fox-mask
    name: Fox
    copies: 3
    role: fox
    text: Take the coins in the till.
  - id: magpie-mask
    name: Magpie
    copies: 3
    role: magpie
    text: Gain 2 coins, and grab 2 coins from a rival, or a rival's ware of 2 charm or less.
  - id: moth-mask
    name: Moth
    copies: 3
    role: moth
    text: Gain 2 coins, and you may buy a ware for 2 less. You may still buy another.
  - id: tortoise-mask
    name: Tortoise
    copies: 3
    role: tortoise
    text: Gain 2 coins now, and 2 at the start of your next turn.
  - id: hound-mask
    name: Hound
    copies: 3
    role: hound
    text: Gain 3 coins, and chase a rival, who can buy nothing on their next turn.
