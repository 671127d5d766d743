from audit.identity.hashers import FloorHasher


class QuickHasher(FloorHasher):
    time_cost, memory_cost = 1, 8
