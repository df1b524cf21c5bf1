name: Open bids
rules: |
  rule open_bids:
    before gain: reveal player.bid
