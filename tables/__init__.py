"""The floor: tables, seats, devices, hands and clocks."""

from audit.moved import keep_old_paths

keep_old_paths(__file__)
