"""What the reports' own words mean, for a reader who knows games and not statistics."""

LIKELY_RANGE, VERDICT = "likely range", "verdict"

MEANINGS = {
    LIKELY_RANGE: "Luck moves every figure a little. The true one is in this range 19 times in 20.",
    "±": "How far the true figure is likely to be from this one, either way.",
    "win rate": "The share of games won, leaving out draws and unfinished games.",
    "played": "How many seats had it, over all the games.",
    "points": "Percentage points. From 50% to 53% is +3 points.",
    "decisions": "The picks that all the players make in one game.",
    "mean": "The average over all games.",
    "std deviation": "How far a single game usually is from the mean.",
    "range": "The least and the most in any one game.",
    "times asked": "The questions that the seat gets in a game.",
    "no real choice": "The share of those with only one possible answer.",
    "wait": "How many real choices others make between two of the seat's own.",
    "share taken": "How often it was picked, of the times that it was on offer.",
    "appears": "The share of games in which the card came into play.",
    "fires": "Of those games, the share in which its rules applied.",
    "times": "How often its rules ran, in a game where it appeared.",
}


def explained(*terms: str) -> dict[str, str]:
    return {term: MEANINGS[term] for term in terms}
