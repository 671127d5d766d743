"""What a report calls each kind of account that holds money."""

from payouts.books import Kind

ACCOUNT_TITLES: dict[str, str] = {
    Kind.PLAYER: "Players' accounts",
    Kind.SEAT: "Stacks at tables",
    Kind.CASH: "Cash",
    Kind.CHIPS: "Outstanding chips",
    Kind.HOUSE: "The house's games and side bets",
    Kind.TIPS: "Dealers' tips",
    Kind.VARIANCE: "Differences found in recounted stacks",
    Kind.CARRY: "Carried pots",
    Kind.UNCLAIMED: "Shares of pots owed to guests who left",
    Kind.ADJUSTMENTS: "The house's side of awards in disputes",
    Kind.DUE: "Awards to be paid in cash",
    Kind.OWED: "Repayments to be collected",
    Kind.RAKE: "Rake and time charges",
    Kind.METER: "Jackpots' seeds, less prizes",
    Kind.CONTRIBUTION: "Jackpots' share of side bets",
    Kind.PAYOUT: "Prizes that wait to be paid",
    Kind.POOL: "Promotions' seeds, less prizes",
    Kind.POOL_DROP: "Promotional drop",
    Kind.CLAIM: "Promotions' prizes that wait to be paid",
    Kind.HELD: "Held for a signature",
    Kind.IMPORTED: "Balances brought from another system",
    Kind.TRAY: "The house's chips in trays",
    Kind.SHORTAGE: "Over or short at counts",
    Kind.PRIZES: "Tournaments' prizes and bounties",
    Kind.FEES: "Tournaments' fees, less guarantees",
}
