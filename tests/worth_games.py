"""Small games in which each card's worth can be worked out by going through every case."""

from itertools import product
from statistics import mean

RANKS = range(1, 6)
# Each player draws one card, and the higher wins.
HIGH_CARD = {
    "rules": """
        phase game:
          shuffle deck
          for player in players: draw from deck to player.hand
          end game "Higher" won by first(player in players by highest first(player.hand).rank)
    """,
    "manifest": """
        players: 2
        kinds: {card: {starts_in: deck, fields: {rank: number}}}
        zones:
          deck: {holds: card, seen_by: nobody}
          hand: {holds: card, per: player, seen_by: owner}
    """,
    "cards": "card: [{id: card, each: {rank: 1 to 5}}]",
}


def high_card_worth(rank):
    """The mean over the draws in which it was in doubt, each weighted by that doubt."""
    others = [other for other in RANKS if other != rank]
    first = mean(rank > b for b in others) - mean(a > b for a in others for b in RANKS if b != a)
    second = mean((rank > a) - mean(b > a for b in others if b != a) for a in others)
    weights = 1 / 5 * 4 / 5, 4 / 5 * 1 / 4 * 3 / 4
    return (first * weights[0] + second * weights[1]) / sum(weights)


# The curse always goes to the player who rolled higher, so its holders mostly win. Ties go to the first seat.
CURSED_LEADER = {
    "rules": """
        phase game:
          for player in players: player.luck = random(1 to 10)
          let leader = first(player in players by highest player.luck)
          move curse to leader.hand
          move boon to next_player(leader).hand
          end game "Most" won by first(player in players by highest power(player))
        value power(player) = player.luck
    """,
    "manifest": """
        players: 2
        kinds:
          player: {fields: {luck: number}}
          card: {starts_in: supply, active_in: [hand]}
        zones:
          supply: {holds: card, seen_by: everyone}
          hand: {holds: card, per: player, seen_by: everyone}
    """,
    "cards": """
        card:
          - {id: curse, effect: "modify power(player) if player is me: subtract 2"}
          - {id: boon, effect: "modify power(player) if player is me: add 1"}
    """,
}


def cursed_leader_worth(card):
    def leader_wins(handicap):
        return mean(
            a - handicap >= b if a >= b else b - handicap > a for a, b in product(range(1, 11), repeat=2)
        )

    return leader_wins(3) - leader_wins(1) if card == "curse" else leader_wins(2) - leader_wins(3)


POWERS = {"squire": 0, "knight": 2, "dragon": 5}
# One player hires one hero, and wins if a roll and its power come to more than 6.
HIRING = {
    "rules": """
        phase game:
          for player in players:
            player chooses hero from camp
            move hero to player.party
            if random(1 to 8) + hero.power > 6: end game "Through" won by players
          end game "Stopped"
    """,
    "manifest": """
        players: 1
        kinds: {hero: {starts_in: camp, fields: {power: number}}}
        zones:
          camp: {holds: hero, seen_by: everyone}
          party: {holds: hero, per: player, seen_by: everyone}
    """,
    "cards": "hero: [" + ", ".join(f"{{id: {id_}, power: {power}}}" for id_, power in POWERS.items()) + "]",
}


def hiring_worth(hero):
    chances = {id_: mean(roll + power > 6 for roll in range(1, 9)) for id_, power in POWERS.items()}
    return chances.pop(hero) - mean(chances.values())


KNOWN_WORTHS = {
    "drawn": (HIGH_CARD, {f"card-{rank}": high_card_worth(rank) for rank in RANKS}),
    "used": (CURSED_LEADER, {card: cursed_leader_worth(card) for card in ("curse", "boon")}),
    "chosen": (HIRING, {hero: hiring_worth(hero) for hero in POWERS}),
}


def fair_game(charms=20, heroes=4):
    """Heroes are picked, each brings a knack, and charms are drawn. All of a kind are alike but for their names."""
    knack = 'effect: "modify power(player) if player is me: add 1"'
    return {
        "rules": """
            phase game:
              shuffle deck
              for player in players:
                player chooses hero from camp
                move hero to player.party
                move hero.knack to player.knacks
                draw 3 from deck to player.hand
                player.luck = random(1 to 20)
              for player in players:
                if power(player) > power(next_player(player)): end game "Stronger" won by player
              end game "Level"
            value power(player) = player.luck + sum(charm.might for charm in player.hand)
        """,
        "manifest": """
            players: 2
            kinds:
              player: {fields: {luck: number}}
              hero: {starts_in: camp, fields: {knack: knack}}
              knack: {active_in: [knacks]}
              charm: {starts_in: deck, fields: {might: {type: number, default: 1}, cost: {type: number, default: 2}}}
            zones:
              camp: {holds: hero, seen_by: everyone}
              deck: {holds: charm, seen_by: nobody}
              party: {holds: hero, per: player, seen_by: everyone}
              knacks: {holds: knack, per: player, seen_by: everyone}
              hand: {holds: charm, per: player, seen_by: owner}
        """,
        "cards": "\n".join(
            [
                "hero: [" + ", ".join(f"{{id: hero-{n}, knack: knack-{n}}}" for n in range(heroes)) + "]",
                "knack: [" + ", ".join(f"{{id: knack-{n}, {knack}}}" for n in range(heroes)) + "]",
                "charm: [" + ", ".join(f"{{id: charm-{n}}}" for n in range(charms)) + "]",
            ]
        ),
    }
