"""Says what a question asks a player to do, for naming an answer whose effect cannot be foreseen."""

import re

from rulewright.dsl.model.tree import Question
from rulewright.dsl.phrases import spaced
from rulewright.dsl.wording.english import PREPOSITIONS

# A prompt that starts in any other way may be no order, as with "Double or nothing?".
COMMON_VERBS = re.compile(
    "add|answer|attack|bid|block|build|buy|call|challenge|choose|claim|discard|draw|gain|give|keep|lay|make|move"
    "|open|pay|pick|place|play|post|put|remove|reroll|return|reveal|roll|sell|send|show|spend|swap|take|trade|use"
)
QUESTION_WORDS = {"which", "what", "who", "whom", "whose", "where", "how"}


def order_in(question: Question, prompt: str) -> str:
    """Such as `buy a ware` from "Buy a ware?". It is nothing if the prompt cannot be read so."""
    clause = re.split(r"(?<=[.!?]) ", prompt)[-1].partition(", and ")[0]
    verb, *rest = clause.rstrip(".!?:").split() or [""]
    # The word after `may` is a verb too, and so is the name of an event that is performed.
    offered = "" if question.source or question.window else spaced(question.name.rpartition(".")[2])
    performed = spaced(question.performing.routine.name) if question.performing else ""
    own_verbs = [name.split()[0] for name in (offered, performed) if name]
    if (verb := verb.lower()) not in own_verbs and not COMMON_VERBS.fullmatch(verb):
        return offered
    if QUESTION_WORDS.intersection(rest):
        return offered
    return " ".join([verb, *(rest[:-1] if rest and rest[-1] in PREPOSITIONS else rest)])
