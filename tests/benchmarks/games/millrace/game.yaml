format: 1
name: Millrace
text: >
  Buy works from a row whose far end costs more, and run them to turn water into grain, grain into flour and flour into
  coins. The most renown after ten seasons wins.
players: 2 to 4

options:
  seasons: {default: 10, min: 1, max: 20}

types:
  trade: [farm, mill, shop, monument]

fields:
  season: number

kinds:
  player:
    fields:
      coins: {type: number, default: 4}
      grain: number
      flour: number
      fame: number
  work:
    starts_in: deck
    active_in: [estate]
    fields:
      trade: trade
      cost: number
      points: {type: number, default: 0}
      place: {type: number, default: 0, text: "How far along the row it lies, which adds to its price."}

zones:
  deck: {holds: work, seen_by: nobody}
  row: {holds: work, seen_by: everyone}
  estate: {holds: work, per: player, seen_by: everyone}

table:
  show: [renown]
  detail: [row]
