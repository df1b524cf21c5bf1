# Each of these tries one recipe of docs/cookbook.md. The test writes the recipes out as house rules.

- name: Steward gives <boon>
  with: steward
  given: {p1.hand: [steward], p1.deck: [3 rocks]}
  steps:
    - run: play_card(p1, steward)
    - choose: <boon>
    - expect: [p1.coins is <coins>, count(p1.hand) is <held>]
  each:
    - {boon: cash, coins: 2, held: 0}
    - {boon: cards, coins: 0, held: 2}

- name: Purser swaps two rocks for two pennies
  with: purser
  given: {p1.hand: [purser, 3 rocks], p1.deck: [3 pennies]}
  steps:
    - run: play_card(p1, purser)
    - choose: [2 rocks]
    - expect: [count(p1.discard) is 2, sum(card.worth for card in p1.hand) is 2]

- name: Shipwright turns a bosun into a pirate, but not an island
  with: shipwright
  given: {p1.hand: [shipwright, bosun as old, rock], market: [pirate as new], supply: [island, crown]}
  steps:
    - run: play_card(p1, shipwright)
    - choose: old
    - only offered: [pirate, crown]
    - choose: new
    - expect: [old in box, new in p1.discard]

- name: Shipwright does nothing with an empty hand
  with: shipwright
  given: {p1.hand: [shipwright], supply: [barnacle]}
  steps:
    - run: play_card(p1, shipwright)
    - expect: p1.discard is empty

- name: The last barnacle goes to the next player
  with: sea-witch
  players: 3
  given: {p2.hand: [sea-witch], supply: [crown, barnacle]}
  steps:
    - run: play_card(p2, sea-witch)
    - expect: [score(p3) is 3 - 1, score(p1) is 3, score(p2) is 3]

- name: Cutpurse robs a player who has cards
  with: cutpurse
  players: 3
  given: {p1.hand: [cutpurse], p3.hand: [2 rocks]}
  rolls: any
  steps:
    - run: play_card(p1, cutpurse)
    - only offered: p3
    - choose: p3
    - expect: [count(p1.hand) is 1, count(p3.hand) is 1]

- name: Navigator keeps one of three, and the others stay on top in order
  with: navigator
  given: {p1.hand: [navigator], p1.deck: [rock as a, crown as b, penny as c, island]}
  steps:
    - run: play_card(p1, navigator)
    - only offered: [a, b, c]
    - choose: b
    - expect:
        - b in p1.hand and p1.deck[1] is a and p1.deck[2] is c
    - p2 log lacks: Crown

- name: Diver stops at the first money
  with: diver
  given: {p1.hand: [diver], p1.deck: [2 rocks, crown as found, penny]}
  steps:
    - run: play_card(p1, diver)
    - expect: [found in p1.hand, count(p1.discard) is 2, count(p1.deck) is 1]

- name: Captain plays a lookout twice
  with: captain
  given: {p1.hand: [captain, lookout], p1.deck: [7 pennies]}
  steps:
    - run: play_card(p1, captain)
    - choose: lookout
    - expect: count(p1.hand) is 6

- name: Gambler rolls <face>
  with: gambler
  given: {p1.hand: [gambler], p1.coins: 1}
  rolls: <face>
  steps:
    - run: play_card(p1, gambler)
    - choose: yes
    - expect: p1.coins is <coins>
  each: [{face: 4, coins: 0}, {face: 5, coins: 4}]

- name: Haggler lowers only its player's prices, never below 0, for one turn
  with: haggler
  given: {p1.hand: [haggler], supply: [crown as c, barnacle as b]}
  steps:
    - run: turn(p1)
    - choose: play(haggler)
    - expect: price(p1, c) is 2 and price(p1, b) is 0 and price(p2, c) is 3
    - choose: done
    - expect: price(p1, c) is 3

- name: Trader pays in its player's next turn only
  with: trader
  given: {p1.hand: [trader], p1.deck: [12 rocks], supply: []}
  steps:
    - run: turn(p1)
    - choose: play(trader)
    - run: turn(p2)
    - expect: [p1.coins is 0, p2.coins is 0]
    - run: turn(p1)
    - expect: p1.coins is 2
    - run: turn(p1)
    - expect: p1.coins is 0

- name: Fog holds off raids until its player's next turn
  with: fog
  given: {p1.hand: [fog, 5 rocks], supply: []}
  steps:
    - run: play_card(p1, fog); turn(p2); raid(p2, p1)
    - expect: count(p1.hand) is 5
    - given: {p1.played: []}
    - run: turn(p1); raid(p2, p1)
    - expect: count(p1.hand) is 3

- name: Broker gives one more buy, once
  with: broker
  given: {p1.played: [broker], supply: [crown as a, crown as b]}
  steps:
    - run: gain(p1, a); gain(p1, b)
    - expect: p1.buys is 1

- name: Quartermaster changes draws and gains
  with: quartermaster
  given: {p1.played: [quartermaster], p1.deck: [5 rocks], supply: [crown as bought]}
  steps:
    - run: draw_cards(p1, 2); gain(p1, bought)
    - expect: [count(p1.hand) is 3, first(p1.deck) is bought]

- name: Stowaway is scrapped from the hand
  with: stowaway
  given: {p1.hand: [stowaway]}
  steps:
    - run: shop(p1)
    - choose: jump_ship
    - expect: [p1.coins is 2, stowaway in box]

- name: Barrel pays 1 and then 2
  with: barrel
  steps:
    - run: play_card(p1, barrel); play_card(p1, barrel)
    - expect: [barrel.age is 2, p1.coins is 3]

- name: Lighthouse works from the discards
  with: lighthouse
  given: {p1.deck: [2 bosuns, penny], p2.deck: [pirate]}
  steps:
    - run: gain(p1, lighthouse)
    - expect: [p1.buys is 1, score(p1) is 2]

- name: The first turn passes on
  with: rotate
  players: 3
  given: {supply: [island], start_player: p3}
  steps:
    - run: round
    - expect: start_player is p1

- name: The second player has a turn after the last island goes
  with: equal-turns
  given: {supply: [island, barnacle], p1.hand: [6 pennies], p2.hand: [penny]}
  steps:
    - run: round
    - choose: buy(island)
    - expect: p2.coins is 1
    - p2 chooses: done
    - outcome: {winners: p1}

- name: The smaller deck wins a tie
  with: tie-break
  players: 3
  given: {p1.deck: [4 rocks], p2.deck: [island, penny], p3.deck: [rock]}
  steps:
    - run: scoring
    - outcome: {winners: p2}

- name: Tailwind gives one more turn
  with: tailwind
  given: {p1.hand: [tailwind], p1.deck: [5 pennies, 5 crowns], supply: []}
  steps:
    - run: turn(p1)
    - choose: play(tailwind)
    - expect: [p1.coins is 5, tailwind in box]

- name: Three barnacles sink a player
  with: sinking
  given: {p1.deck: [2 barnacles], p2.deck: [3 barnacles], supply: []}
  steps:
    - run: turn(p1); turn(p2)
    - outcome: {reason: Last afloat, winners: p1}

- name: Each drafts one card of their own pack and one of their neighbour's
  with: draft
  players: 3
  given: {stock: [bosun as a, pirate as b, bosun as c, pirate as d, bosun as e, pirate as f]}
  steps:
    - run: draft
    - asked: [p1, p2, p3]
    - p3 chooses: e
    - p1 chooses: a
    - p2 chooses: d
    - expect: [a in p1.discard, f in p1.discard, b in p2.discard, c in p3.discard]

- name: The highest sealed bid goes first, and pays
  with: sealed-bids
  steps:
    - run: bid_to_start
    - p1 chooses: 1
    - p2 chooses: 2
    - expect: [start_player is p2, score(p2) is 3 - 2, score(p1) is 3]

- name: The last bidder left wins the auction
  with: auction
  players: 3
  given: {market: [pirate as lot], p1.coins: 5, p2.coins: 5, p3.coins: 5}
  steps:
    - run: auction(lot)
    - p1 chooses: 1
    - p2 chooses: pass
    - p3 chooses: 3
    - p1 only offered: [4, 5]
    - p1 chooses: pass
    - expect: [lot in p3.discard, p3.coins is 2, p1.coins is 5]

- name: Two capes back to back close an island
  with: charts
  given: {middle.tiles: [cape], charts: [cape as second], p1.coins: 0}
  steps:
    - run: p1 chooses action during charting
    - not offered: ["chart(second, n1, 0)"]
    - choose: chart(second, n1, 2)
    - expect: p1.coins is 2

- name: A ship sails round a rival to a wreck
  with: sailing
  given: {p1.ship: d2, p2.ship: b2, p1.coins: 0}
  steps:
    - run: sail(p1)
    - only offered: [d2, c1, a1, f2, g1, h2]
    - choose: g1
    - expect: [p1.coins is 2, g1.wreck is 0]

- name: A cannon is aimed at a card or at a rival
  with: cannon
  given: {p1.hand: [cannon as c], market: [pirate as x], p2.hand: [4 penny]}
  steps:
    - run: p1 does c.when_played
    - only offered: [x, p2]
    - choose: x
    - expect: x in box
    - run: p1 does c.when_played
    - choose: p2
    - expect: count(p2.hand) is 3

- name: The pump takes one card or two
  with: bilge-pump
  given: {p1.played: [bilge-pump], p1.hand: [penny as a, rock as b, bosun]}
  steps:
    - run: p1 does bilge-pump.when_played
    - not offered: done
    - choose: [a, b]
    - expect: count(p1.hand) is 1

- name: A figurehead stops one raid
  with: omens
  given: {p1.played: [figurehead], p1.hand: [5 penny]}
  steps:
    - run: p1 does figurehead.when_played; raid(p2, p1)
    - expect: count(p1.hand) is 5
    - run: raid(p2, p1)
    - expect: count(p1.hand) is 3

- name: An albatross outlasts its player, for one turn
  with: omens
  players: 3
  given: {p1.played: [albatross], p2.hand: [3 penny], supply: [crown as c], market: []}
  steps:
    - run: p1 does albatross.when_played; drop_out(p1); turn(p2)
    - asked: nobody  # Three coins would have bought the crown.
    - expect: price(p2, c) is 3

- name: Whoever is wrong about a claim takes a barnacle
  with: boasts
  given: {p1.hand: [<held>], p1.coins: 0, supply: [barnacle as b]}
  steps:
    - run: p1 chooses action during shopping
    - choose: boast
    - p2 chooses: yes
    - expect: [b in <loser>.discard, p1.coins is <coins>]
  each:
    - {held: rock, loser: p2, coins: 1}
    - {held: penny, loser: p1, coins: 0}

- name: The order of two triggers changes the sum
  with: tides
  given: {p1.played: [tide-pool, spring-tide], p1.coins: 1, supply: []}
  steps:
    - run: shop(p1)
    - choose: <first>
    - expect: p1.coins is <coins>
  each:
    - {first: tide-pool, coins: 4}
    - {first: spring-tide, coins: 3}

- name: A mirage's gold is gone by the end of the turn
  with: mirage
  given: {p1.played: [mirage], p1.hand: [], p1.deck: [5 penny]}
  steps:
    - run: p1 does mirage.when_played
    - expect: count(card in p1.hand where card is fools_gold) is 2
    - run: clean_up(p1)
    - expect: not any(card.created for card in every card)

- name: A parrot does what another card does, and is then itself again
  with: parrot
  cards: {card: [{id: bard, when_played: me.coins += 3}]}
  given: {p1.played: [bard, parrot as bird], p1.coins: 0, p1.deck: [5 penny]}
  steps:
    - run: p1 does bird.when_played
    - choose: bard
    - expect: bird is bard and p1.coins is 3
    - run: clean_up(p1)
    - expect: bird is parrot

- name: A toll pays whoever attached it
  with: toll
  given: {p1.played: [toll], p1.hand: [], p1.deck: [5 penny], market: [crown as c]}
  steps:
    - run: p1 does toll.when_played; gain(p2, c)
    - expect: count(p1.hand) is 2 and toll in p1.discard

- name: Only a card with salvage can be salvaged
  with: salvage
  given: {p1.played: [hulk, penny as p], p1.coins: 0, supply: []}
  steps:
    - run: p1 may choose action during shopping
    - only offered: break_up(hulk)
    - choose: break_up(hulk)
    - expect: [p1.coins is 3, count(p1.played) is 1]

- name: A berth is closed while it is taken or cannot be worked
  with: berths
  given: {p1.hand: [rock], p1.coins: 0, p2.hand: [], p2.coins: 1, supply: []}
  steps:
    - run: p2 may choose action during shopping
    - only offered: employ(chandlery)
    - choose: employ(chandlery)
    - run: p1 may choose action during shopping
    - only offered: employ(slipway)
    - choose: employ(slipway)
    - expect: [p2.coins is 0, p1.hand is empty, first(slipway.gang).owner is p1]
    - given: {p2.hand: [rock], p2.coins: 1}
    - expect: not can send(p2, slipway)
