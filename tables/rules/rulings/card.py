"""The procedure card, written from the rulebooks by `python -m tables.rules.rulings.card`."""

from .rulebooks import ALL_BOOKS, FACTS, REPORTS, RULES

_HEAD = """\
# Procedure card

Report what happened, and the service gives the ruling. For each report, the first line that fits
your table's rulebook applies. *Substantial action* is two actions in turn of which one puts in
chips, or any three; blinds and antes do not count. A void hand keeps a carried pot and the button.
Where the hand is followed, the screen gives these orders with its seats, cards and amounts.

| report | rulebook | if | then |
|---|---|---|---|
"""
_FOOT = """
If you entered a wrong card, amount, seat or action, **undo** it, at any time before you confirm
payment. After that a supervisor adds a correction. For anything else, **call the floor**: the table
and its clocks stop until a supervisor resumes, overrules, kills a hand or voids the deal.

This page is generated from `tables/rules/rulings/rulebooks.py`, and a test holds it to that.
"""


def procedure_card() -> str:
    """Return the dealer's procedure card as Markdown, with one row for each rule."""
    rows = []
    previous_report = None
    for rule in RULES:
        report = (
            "" if rule.report == previous_report else f"`{rule.report}`: {REPORTS[rule.report]}"
        )
        books = "any" if rule.books == ALL_BOOKS else ", ".join(rule.books)
        facts = " and ".join(FACTS[fact] for fact in rule.facts)
        then = rule.instruction.format(who="the player", cards="the card")
        rows.append(f"| {report} | {books} | {facts} | {then[0].upper()}{then[1:]} |\n")
        previous_report = rule.report
    return _HEAD + "".join(rows) + _FOOT


if __name__ == "__main__":
    print(procedure_card(), end="")
