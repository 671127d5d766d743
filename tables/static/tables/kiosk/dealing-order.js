// Works out from which place in the pack each card was dealt, as `rules/dealing_order.py` does.
//
// A serving is one move that deals: its `move` number, its `holder`, its `cards` as the table saw
// them, and whether it `isDraw`. A holder is a player's index from the dealer's left, or one of:

export const BANK = -2;
export const BOARD = -3;

/** Name a place: a depth in the pack, which is packet 0, or in a packet that was reshuffled. */
export const placeAt = (packet, depth) => `${packet}:${depth}`;

/**
 * List every card that was dealt, as its `place`, its `holder` and what was `seen` of it. `sizes`
 * are those of the pack and each packet. It throws a RangeError if they hold too few cards.
 */
export function dealtCards(servings, sizes, burns) {
  const stub = new Stub(sizes);
  return roundsOf(servings).flatMap((round, number) => {
    const serve = round[0].isDraw ? serveDraws : deal;
    return serve(stub, round, burns && number > 0);
  });
}

/** Group the servings into rounds, each of which goes once round the table or to the board. */
export function roundsOf(servings) {
  const rounds = [];
  for (const serving of servings) {
    const round = rounds.at(-1);
    if (round && follows(round.at(-1), serving)) round.push(serving);
    else rounds.push([serving]);
  }
  return rounds;
}

function follows(last, serving) {
  if (serving.move !== last.move + 1 || [BANK, BOARD].includes(last.holder)) return false;
  return serving.holder === BANK || serving.holder > last.holder;
}

/** The places that are still to be dealt from. */
class Stub {
  #packet = 0;
  #depth = 0;

  constructor(sizes) {
    this.sizes = sizes;
  }

  get left() {
    return (this.sizes[this.#packet] ?? 0) - this.#depth;
  }

  take() {
    if (this.left < 1) throw new RangeError("The pack has run out.");
    this.#depth += 1;
    return placeAt(this.#packet, this.#depth - 1);
  }

  startNextPacket() {
    this.#packet += 1;
    this.#depth = 0;
  }
}

/** Give one card at a time to each in turn. A stub that is too short is reshuffled first. */
function deal(stub, round, burn) {
  const counts = round.map(({ cards }) => cards.length);
  const needed = counts.reduce((sum, count) => sum + count, burn ? 1 : 0);
  if (needed > stub.left) stub.startNextPacket();
  else if (burn) stub.take();
  const dealt = [];
  for (let circuit = 0; circuit < Math.max(...counts); circuit += 1) {
    for (const { holder, cards } of round) {
      if (circuit < cards.length) dealt.push({ place: stub.take(), holder, seen: cards[circuit] });
    }
  }
  return dealt;
}

/** Give each drawer all of their cards together. The last card is reshuffled, and not dealt. */
function serveDraws(stub, round, burn) {
  if (burn && stub.left > 1) stub.take();
  return round.flatMap(({ holder, cards }) => {
    const fromThisPacket = Math.max(0, stub.left - 1);
    return cards.map((seen, count) => {
      if (count === fromThisPacket) stub.startNextPacket();
      return { place: stub.take(), holder, seen };
    });
  });
}
