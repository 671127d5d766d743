"""Hands' receipts, and ways to spoil one."""

import json
from copy import deepcopy

from tables.history.receipt_check import check_receipt, read_receipt
from tables.rules.cards import PACK


def checked(receipt, keys=()):
    return check_receipt(read_receipt(json.dumps(receipt).encode()), keys)


def add_randomness(table, seat, randomness=None):
    body = {
        "commitment": table.view()["next_shuffle"]["commitment"],
        "randomness": randomness or f"{seat:02x}" * 32,
    }
    return table.kiosks[seat].send("post", table / f"seats/{seat}/randomness", body)


def with_a_card_changed(receipt, place=0):
    changed = deepcopy(receipt)
    opened = changed["places"][place]
    opened["card"] = PACK[PACK.index(opened["card"]) - 1]
    return changed
