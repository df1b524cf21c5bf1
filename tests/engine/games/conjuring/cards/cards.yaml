card:
  - {id: imp, copies: 0, effect: "modify might(player) if player is me: add 1"}
  - {id: summons, copies: 2, play: "if has_room: create 2 imp in me.table"}
  - {id: gift, copies: 2, play: "if has_room: create imp in next_player(me).hand"}
  - {id: giant, rank: 4, copies: 2, effect: "after turn(player) if player is me once per game: me.score += 1"}
  - {id: mimic, copies: 2, play: "me may choose model from in_play: this becomes a copy of model"}
  - {id: twin, play: "me may choose model from in_play where has_room: create a copy of model in me.table"}
  - {id: axe, copies: 2, play: "me may choose victim from in_play: this.prey = victim; destroy victim"}
  - id: crown
    play: "me may choose host from in_play: move this to host.worn"
    effect: "modify might(player) if player is me: add 2"
