card:
  - {id: healer, copies: 3, effect: "after turn if player is me and this in me.field: me.health += 1"}
  - id: archer
    copies: 3
    effect: |
      after turn if player is me and this in me.field:
        me chooses target from targets without me: hurt(target, 1)
  - {id: ghoul, copies: 2, effect: "after hurt if answer and this in me.field: this.health += 1"}
  - id: volley
    copies: 2
    play: |
      me chooses 1 to 2 victims from targets performing hurt(item, 1)
  - id: hex
    copies: 2
    play: |
      me chooses rival from players without me
      during next turn(rival) even if out: forbid play
  - id: ward
    copies: 2
    play: |
      instead of next hurt(me): give no
  - id: parry
    copies: 2
    effect: |
      before hurt if target is me and this in me.hand:
        me may parry: move this to grave; me.health += 1
