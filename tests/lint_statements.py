"""Part of `make lint`: the grammar and the checker must know the same statements, which mypy cannot see."""

import sys
from typing import get_args

from rulewright.dsl.checking.statements import StatementKind
from rulewright.dsl.syntax.grammar import lark_parser

parsed = {
    str(rule.alias or rule.expansion[0].name)
    for rule in lark_parser().rules
    if rule.origin.name in ("simple", "compound")
}
if unmatched := parsed ^ set(get_args(StatementKind)):
    sys.exit(f"Only one of grammar.lark and dsl/checking/statements.py has: {', '.join(sorted(unmatched))}.")
