"""A change to a fund's terms, and the terms that it leads to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from .terms import FundTerms, promotion_from_data

REQUEST_KIND = "promotion_terms"  # Of a request for a signature, whose details are a ``Change``.


class Action(StrEnum):
    """What a change does. The values are stored for good."""

    ADD_FUND = "add_fund"
    CHANGE_FUND = "change_fund"
    ADD_PROMOTION = "add_promotion"
    CHANGE_PROMOTION = "change_promotion"
    END_PROMOTION = "end_promotion"


@dataclass(frozen=True)
class Change:
    """What a supervisor asks for. ``after`` has only the terms that it sets."""

    action: str
    fund: int | None = None
    pool: int | None = None
    before: Mapping[str, Any] = field(default_factory=dict)
    after: Mapping[str, Any] = field(default_factory=dict)

    def applied(self, terms: FundTerms | None, new_fund: int = 0, new_pool: int = 0) -> FundTerms:
        """Return a fund's terms with this change. A fund or pool that it adds gets these ids."""
        if terms is None:
            return FundTerms.from_data({**self.after, "fund": new_fund, "reserve": new_pool})
        if self.action == Action.CHANGE_FUND:
            return FundTerms.from_data({**terms.as_data(), **self.after})
        if self.action == Action.ADD_PROMOTION:
            added = promotion_from_data({**self.after, "pool": new_pool})
            return replace(terms, promotions=(*terms.promotions, added))
        promotions = []
        for promotion in terms.promotions:
            if promotion.pool != self.pool:
                promotions.append(promotion)
            elif self.action == Action.CHANGE_PROMOTION:
                promotions.append(replace(promotion, **self.after))
        return replace(terms, promotions=tuple(promotions))
