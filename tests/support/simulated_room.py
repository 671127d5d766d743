"""A room of simulated players and dealers, some of whom cheat, played through the real engine.

The bots judge their cards by rules of thumb of their own, and share nothing with the review.
"""

import random
from dataclasses import dataclass, field
from itertools import count

from tables.review.patterns.evidence import DEALERS_PATTERNS, Pattern, Subject
from tables.review.patterns.survey import Survey
from tables.rules import croupier, engine
from tables.rules.cards import RANK
from tables.rules.moves import Move, Verb
from tables.rules.ranking import best_high, value_of
from tables.rules.terms import Terms

SESSION = 50  # Hands between changes of players and dealer.
# The share of their chances that each kind of cheat takes.
TAKES = {
    Pattern.CHIPS_LOST: 0.4,
    Pattern.STRONG_FOLDED: 0.5,
    Pattern.NEVER_RAISED: 0.7,
    Pattern.BANK_CALLS: 0.25,
}
SLIPS = 0.01  # The share of hands in which a usual dealer has each kind of incident.
CROOKED_SLIPS = 0.08
ACE_KING = (0, 14, 13)


@dataclass
class Bot:
    id: int
    loose: float
    aggressive: float
    bluffs: float
    erratic: float
    reads: float  # How far they adapt to a rival's style.
    cheat: Pattern | None = None
    partner: int | None = None
    takes: float = 0
    tilt: float = 0
    grudges: dict = field(default_factory=dict)


def feel(cards, board):
    """How good hold'em cards seem, from 0 to 1."""
    high, low = sorted((RANK[card] for card in cards), reverse=True)
    if not board:
        if high == low:
            return 0.68 + high / 45
        shape = 0.05 * (cards[0][1] == cards[1][1]) + 0.04 * (high - low < 3)
        return (2 * high + low - 8) / 42 + shape
    value, common = best_high(cards + board).value, value_of(board)
    if value[0] > common[0] + 1 or value[0] >= 4 > common[0]:
        return 0.93
    if value[0] > common[0]:
        paired = max((r for r in (high, low) if r in value[1:3]), default=0)
        return 0.82 if paired >= max(RANK[card] for card in board) else 0.62
    suits = [card[1] for card in cards + board]
    drawing = len(board) < 5 and suits.count(cards[0][1]) == 4
    return 0.55 if drawing else high / 45


class Room:
    """``pairs`` are regulars who always sit together: the cheats, and honest ones as controls."""

    def __init__(
        self, seed, *, casuals=400, honest_pairs=5, dealers=20, cheats=tuple(Pattern), boldness=1
    ):
        self.boldness = boldness
        self.chance = random.Random(seed)
        self.ids = count(1)
        self.survey = Survey()
        self.hands = 0
        self.played = set()
        self.planted = set()
        self.casuals = [self.bot() for _ in range(casuals)]
        self.visits = [self.chance.lognormvariate(0, 0.9) for _ in self.casuals]
        self.pairs = [(self.bot(), self.bot()) for _ in range(honest_pairs)]
        self.punters = [self.bot() for _ in range(honest_pairs)]
        # Honest dealers run from 0.4 to 2.2 times the usual rate.
        self.dealers = {
            next(self.ids): dict.fromkeys(
                DEALERS_PATTERNS, SLIPS * 2.3 ** self.chance.uniform(-1, 1)
            )
            for _ in range(dealers)
        }
        for place, pattern in enumerate(cheats):
            self.plant(pattern, place)

    def bot(self):
        uniform = self.chance.uniform
        return Bot(
            next(self.ids),
            loose=uniform(-0.12, 0.25),
            aggressive=uniform(0.25, 0.95),
            bluffs=uniform(0, 0.35),
            erratic=self.chance.choice((0.03, 0.06, 0.1, 0.2)),
            reads=uniform(0, 0.5),
        )

    def plant(self, pattern, place):
        if pattern in DEALERS_PATTERNS:
            dealer = list(self.dealers)[place % len(self.dealers)]
            self.dealers[dealer][pattern] = CROOKED_SLIPS * self.boldness
            self.planted.add(Subject(pattern, dealer=dealer))
            return
        one = self.bot()
        one.cheat, one.takes = pattern, min(1, TAKES[pattern] * self.boldness)
        if pattern == Pattern.BANK_CALLS:
            self.punters.append(one)
            self.planted.add(Subject(pattern, one.id))
            return
        other = self.bot()
        one.partner, other.partner = other.id, one.id
        if pattern != Pattern.CHIPS_LOST:
            other.cheat, other.takes = pattern, one.takes
        self.pairs.append((one, other))
        self.planted.add(Subject(pattern, one.id, other.id))

    @property
    def honest(self):
        """The players who played, and had no part in cheating."""
        return self.played - {who for each in self.planted for who in (each.player, each.other)}

    def play(self, holdem=0, caribbean=0, seats=6):
        for session in range(holdem // SESSION):
            terms = Terms("NT", (200,) * seats, blinds=(1, 2) + (0,) * (seats - 2), min_bet=2)
            self.session(terms, self.pairs[session % len(self.pairs)])
        for session in range(caribbean // SESSION):
            terms = Terms("caribbean", (200,) * (seats - 1), antes=(10,) * (seats - 1))
            self.session(terms, [self.punters[session % len(self.punters)]])
        return self

    def session(self, terms, regulars):
        seated = list(regulars)
        while len(seated) < len(terms.stacks):
            (casual,) = self.chance.choices(self.casuals, self.visits)
            if casual not in seated:
                seated.append(casual)
        self.chance.shuffle(seated)
        for bot in seated:
            bot.tilt = self.chance.gauss(0, 0.04)
            self.played.add(bot.id)
        dealer = self.chance.choice(list(self.dealers))
        for _ in range(SESSION):
            seated.append(seated.pop(0))
            self.hands += 1
            rates = self.dealers[dealer].items()
            incidents = {kind for kind, rate in rates if self.chance.random() < rate}
            moves = self.deal(terms, seated, incidents)
            self.survey.add_play(self.hands, terms, moves, [bot.id for bot in seated])
            self.survey.add_dealing(self.hands, dealer, terms.variant, incidents)

    def deal(self, terms, seated, incidents):
        hand = engine.start(terms)
        pack = croupier.Pack.shuffled(hand.game, self.chance.randbytes(32))
        cheating = [self.chance.random() < bot.takes for bot in seated]
        moves, bettors = [], {}
        if Pattern.VOIDS in incidents:
            return [Move(Verb.VOID)]
        while not hand.result:
            due, pack = croupier.next_moves(hand, pack)
            if not due:
                who = engine.waiting(hand)[0]
                if hand.game.bank:
                    due = [self.call_or_surrender(hand, who, seated[who], cheating[who])]
                else:
                    due = [self.bet(hand, who, seated, bettors.get(hand.step), cheating)]
                    if due[0].verb == Verb.BET_OR_RAISE:
                        bettors[hand.step] = who
            for move in due:
                engine.play(hand, move)
            moves += due
        if Pattern.UNDOS in incidents:
            moves += [Move(Verb.UNDO), moves[-1]]
        return moves

    def call_or_surrender(self, hand, who, bot, cheating):
        own = value_of(hand.players[who].cards)
        if cheating and bot.cheat == Pattern.BANK_CALLS:
            bank = value_of(hand.bank.cards)
            calls = bank < ACE_KING or own >= bank
        elif self.chance.random() < bot.erratic:
            calls = self.chance.random() < 0.5
        elif bot.loose > 0.18:
            calls = own >= (0, 13)
        elif bot.loose < -0.05:
            calls = own >= (1, RANK[hand.bank.up[0]])
        else:
            calls = own >= ACE_KING
        return Move(Verb.CHECK_OR_CALL if calls else Verb.FOLD, who)

    def bet(self, hand, who, seated, bettor, cheating):
        bot, player = seated[who], hand.players[who]
        others = [index for index in hand.live if index != who]
        rival = seated[others[0] if bettor is None else bettor]
        is_one_rival = bettor is not None or len(others) == 1
        cards = feel(player.down, hand.board.up)
        price = hand.round.price - player.bet
        verb = self.honest_choice(hand, bot, rival if is_one_rival else None, cards, price)
        dumper = next(
            (index for index in hand.live if self.dumps(hand, index, seated, cheating)), None
        )
        if dumper is not None and seated[dumper].partner == bot.id and hand.board.up:
            verb = Verb.CHECK_OR_CALL if price else Verb.BET_OR_RAISE  # The partner plays along.
        elif dumper == who:
            if bettor is not None and rival.id == bot.partner:
                # Pays with nothing, and gives up on the river so as to show nothing.
                verb = Verb.FOLD if len(hand.board.up) == 5 else Verb.CHECK_OR_CALL
            elif verb == Verb.BET_OR_RAISE:
                verb = Verb.CHECK_OR_CALL
        elif cheating[who] and is_one_rival and rival.id == bot.partner:
            if bot.cheat == Pattern.STRONG_FOLDED and bettor is not None:
                verb = Verb.FOLD
            elif bot.cheat == Pattern.NEVER_RAISED and verb == Verb.BET_OR_RAISE:
                verb = Verb.CHECK_OR_CALL
        if verb == Verb.BET_OR_RAISE:
            offer = next((o for o in engine.offers(hand, who) if o.verb == verb), None)
            if offer:
                size = hand.round.price + int(hand.pot * self.chance.uniform(0.4, 1))
                return Move(verb, who, min(offer.most, max(offer.least, size)))
            verb = Verb.CHECK_OR_CALL
        return Move(verb, who)

    def dumps(self, hand, who, seated, cheating):
        """Whether a player has signalled that they will lose this hand to their partner."""
        bot = seated[who]
        return (
            cheating[who]
            and bot.cheat == Pattern.CHIPS_LOST
            and any(seated[index].id == bot.partner for index in hand.live)
            and feel(hand.players[who].down, ()) < 0.6
        )

    def honest_choice(self, hand, bot, rival, cards, price):
        seems = cards + bot.tilt + self.chance.gauss(0, bot.erratic)
        if rival:
            grudge = bot.grudges.setdefault(rival.id, self.chance.gauss(0, 0.02))
            seems += bot.reads * (rival.bluffs + rival.loose - 0.24) + grudge
        raised = hand.round.raises
        if seems > 0.62 + 0.1 * raised and self.chance.random() < bot.aggressive:
            return Verb.BET_OR_RAISE
        if not price:
            return Verb.BET_OR_RAISE if self.chance.random() < bot.bluffs else Verb.CHECK_OR_CALL
        needed = 0.45 + 0.35 * price / (hand.pot + price) + 0.03 * raised
        return Verb.CHECK_OR_CALL if seems + bot.loose > needed else Verb.FOLD

    def outcome(self):
        """The subjects that were planted and found, and the honest players and dealers named."""
        subjects = {each.evidence.subject for each in self.survey.findings().found}
        named = {who for each in subjects for who in (each.player, each.other)}
        dealers = {each.dealer for each in subjects} - {each.dealer for each in self.planted}
        return subjects & self.planted, named & self.honest, dealers - {None}
