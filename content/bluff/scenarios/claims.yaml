first: shuffle wardrobe
given:
  p1.masks: [fox-mask, moth-mask]
  p2.masks: [hound-mask, tortoise-mask]
  p3.masks: [magpie-mask, magpie-mask]
  p1.coins: 3
  p2.coins: 3
  p3.coins: 3
  till: 4
  watch: moth
  second_watch: tortoise
scenarios:
  - name: A lie that nobody challenges works, and shows nothing
    steps:
      - run: p2 chooses action during main
      - choose: sweep
      - p3 chooses: no
      - p1 chooses: no
      - expect: [p2.coins is 3 + 4, till is 0, shown is empty]
      - log lacks: Tortoise

  - name: A true claim that is challenged works, and its mask is replaced
    steps:
      - run: p1 chooses action during main
      - choose: sweep
      - p2 chooses: yes
      - expect: [p1.coins is 3 + 2 + 4, p2.coins is 1, p2.shame is 1, p1.shame is 0]
      - expect: [first(shown) is fox-mask, count(p1.masks) is 2]

  - name: A lie that is caught fails, and the liar's masks stay hidden
    steps:
      - run: p2 chooses action during main
      - choose: sweep
      - p3 chooses: yes
      - expect: [p2.coins is 1, p3.coins is 5, p2.shame is 1, till is 4, shown is empty]

  - name: A third shame throws a player out, and the last one in wins
    given: {p2.shame: 2, p3.shame: 2}
    steps:
      - run: claim(p1, fox)
      - p2 chooses: yes
      - expect: p2.out
      - run: claim(p1, moth)
      - p3 chooses: yes
      - outcome: {reason: The last shopper left, winners: p1}

  - name: A mask that keeps watch blocks a grab
    steps:
      - run: p3 chooses action during main
      - choose: rob
      - p1 chooses: no
      - p2 chooses: no
      - p3 chooses: p2
      - p2 only offered: [moth, tortoise]
      - p2 chooses: tortoise
      - p3 chooses: no
      - p1 chooses: no
      - expect: [p3.coins is 3 + 2, p2.coins is 3]

  - name: Each of the five masks keeps watch in two rounds out of five
    steps:
      - run: set_watch
    odds: watch is fox or second_watch is fox
    answer: 2/5

  - name: A block that is caught out stops nothing
    given:
      p2.basket: [paper-lantern as lantern, silk-fan as fan]
    steps:
      - run: p3 chooses action during main
      - choose: rob
      - p1 chooses: no
      - p2 chooses: no
      - not offered: fan
      - p3 chooses: lantern
      - p2 chooses: moth
      - p3 chooses: yes
      - expect: [lantern in p3.basket, p2.shame is 1]

  - name: Coins that nobody guards are taken
    steps:
      - run: p3 chooses action during main
      - choose: rob
      - p1 chooses: no
      - p2 chooses: no
      - p3 chooses: p1
      - p1 chooses: pass
      - expect: [p3.coins is 3 + 2 + 2, p1.coins is 1]

  - name: The Moth gains 2 coins and buys for 2 less, and the sale feeds the till
    given:
      stall: [jade-cricket as cricket, silk-fan]
      p1.coins: 3
    steps:
      - run: p1 chooses action during main
      - choose: haggle
      - p2 chooses: no
      - p3 chooses: no
      - choose: cricket
      - expect: [p1.coins is 0, charm(p1) is 4, till is 5]

  - name: The Tortoise is paid the rest on its own next turn, and only then
    given: {crate: []}
    steps:
      - run: turn(p2)
      - choose: save
      - p3 chooses: no
      - p1 chooses: no
      - run: turn(p3)
      - choose: change
      - choose: any
      - expect: p2.coins is 3 + 2
      - run: turn(p2)
      - expect: p2.coins is 3 + 2 + 2
      - choose: change
      - choose: any
      - run: turn(p2)
      - asked: p2
      - expect: p2.coins is 7 + 2

  - name: A chase outlasts a Hound who is thrown out, and lasts one turn
    given:
      stall: [paper-lantern]
      crate: []
    steps:
      - run: p2 chooses action during main
      - choose: chase
      - p3 chooses: no
      - p1 chooses: no
      - p2 chooses: p1
      - run: throw_out(p2); turn(p1)
      - choose: haggle
      - p3 chooses: no
      - asked: nobody
      - run: turn(p1)
      - choose: change
      - choose: any
      - offered: paper-lantern

  - name: Shown masks go back only when the wardrobe is bare
    given:
      wardrobe: [hound-mask as last]
      shown: [3 tortoise masks]
      p2.masks: [hound-mask]
    steps:
      - run: p1 chooses action during main
      - choose: change
      - choose: [fox-mask, moth-mask]
      - expect: [last in p1.masks, shown is empty, count(wardrobe) is 4, p1.coins is 3 + 2]
