loot:
  - {id: part, origin: printed, copies: 14}
  - {id: ghoul-card, name: Ghoul, origin: invented, monster: ghoul}
  - {id: hound-card, name: Hound, origin: invented, monster: hound}
  - {id: leech-card, name: Leech, origin: invented, monster: leech}
  - {id: mimic-card, name: Mimic, origin: invented, monster: mimic}
  - {id: spider-card, name: Spider, origin: invented, monster: spider}
  - {id: wisp-card, name: Wisp, origin: invented, monster: wisp}

chest:
  - {id: chest, origin: partly printed, copies: 40}
