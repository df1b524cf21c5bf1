format: 1
name: Homestead
text: A worker-placement game. Send your workers out for goods, put up buildings, and keep everyone fed.
players: 2 to 4

types:
  good: [wood, stone, food]

kinds:
  player:
    fields:
      goods: {type: number, per: good}
      fame: number
  worker:
    starts_in: home
  site:
    starts_in: village
    active_in: [village]
    fields:
      room: {type: number, default: 1}
      pile: {type: number, default: 0}
      grows: {type: number, default: 0}
      work: steps
  building:
    text: "{wood} wood, {stone} stone: worth {points}."
    starts_in: plans
    active_in: [farm]
    fields:
      wood: {type: number, default: 0}
      stone: {type: number, default: 0}
      points: number

zones:
  home: {holds: worker, per: player, seen_by: everyone}
  village: {holds: site, seen_by: everyone}
  crew: {holds: worker, per: site, seen_by: everyone, keeps_owner: yes}
  plans: {holds: building, seen_by: nobody}
  offer: {holds: building, seen_by: everyone}
  farm: {holds: building, per: player, seen_by: everyone}

table:
  show: [score]
  detail: [village, offer]

phrases:
  place: "send a worker to the {site}"
  appetite: "{player} needs {value} food"
  price: "{building} costs {player} {value} {good}"
