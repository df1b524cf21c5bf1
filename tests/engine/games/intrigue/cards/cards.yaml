card:
  - {id: peasant, copies: 6, rank: 1, suit: sun}
  - {id: knight, copies: 3, rank: 3, suit: moon, effect: "modify strength if player is me: add 1"}
  - id: spy
    copies: 3
    rank: 2
    suit: star
    play: |
      me chooses target from players without me: reveal target.hand to me
  - id: thief
    copies: 3
    rank: 2
    suit: moon
    play: |
      me may choose loot from [card for player in players without me for card in player.hand]:
        move loot to me.hand
  - id: witch
    copies: 2
    rank: 4
    suit: star
    late: yes
    play: |
      me secretly chooses victim from discard: victim.curse += random(1 to 2)
  - id: ambush
    copies: 2
    rank: 1
    suit: star
    effect: |
      instead of gain if player is not me and amount > 1 once per round:
        me may spring asking "Spring {this}?":
          move this to discard
          go on with amount = amount - 1
        go on
  - id: rumour
    copies: 2
    rank: 2
    suit: sun
    effect: |
      after round once per game:
        until round ends 2 times: modify strength if player is me: multiply by 2
  - id: banner
    copies: 2
    rank: 5
    suit: sun
    late: yes
    play: |
      until turn starts 2 times or this leaves if player is me: forbid gain if player is not me
  - id: merchant
    copies: 2
    rank: 3
    suit: moon
    effect: |
      action trade during main called "Trade {this} for {token}":
        with token from market
        once per turn
        move token to me.purse; move this to discard
token:
  - {id: copper, copies: 6, worth: 1}
  - {id: silver, copies: 4, worth: 2}
