"""The floor: tables, seats, devices, hands and clocks."""
