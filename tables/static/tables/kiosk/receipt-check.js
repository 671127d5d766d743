// Checks a hand's receipt, as `history/receipt_check.py` does. `docs/record.md` has the format.

import { BANK, BOARD, dealtCards, placeAt, roundsOf } from "./dealing-order.js";
import { hashOf, isIncluded, isSignedBy, readCheckpoint } from "./proofs.js";

const UNKNOWN = "??";
const SERVINGS = ["deal", "deal_bank", "deal_board", "draw"];

/** A receipt that does not prove what it says. The message tells a player what fails. */
export class BrokenReceipt extends Error {}

function demand(condition, failure) {
  if (!condition) throw new BrokenReceipt(failure);
}

/**
 * Check a receipt, or throw `BrokenReceipt`. Return the `cards` proved, by whose they are; those
 * `unproved`; the `commitment`, and any that it `withdraws`; the player's `randomness`; the seats
 * of all `contributors`; and whether the browser could check that it `isSigned`.
 */
export async function checkReceipt(receipt) {
  try {
    const isSigned = await isSignedBy(receipt.signed_note, receipt.public_key);
    demand(isSigned !== false, "The casino's signature on the receipt is wrong.");
    const proved = await checkHand(receipt, await provedEntries(receipt));
    return { ...proved, isSigned: isSigned === true };
  } catch (error) {
    if (error instanceof BrokenReceipt) throw error;
    throw new BrokenReceipt("The receipt cannot be read as that of a hand.", { cause: error });
  }
}

/** Return the receipt's entries, once each is shown to be in the signed log, in this order. */
async function provedEntries(receipt) {
  const checkpoint = readCheckpoint(receipt.signed_note);
  const entries = [];
  for (const { entry: text, index, proof } of receipt.log) {
    const isSigned = await isIncluded(text, index, proof, checkpoint);
    demand(isSigned, "Part of the receipt is not in the record that the casino signed.");
    const entry = JSON.parse(text);
    const last = entries.at(-1);
    const isInOrder = !last || (entry.chain === last.chain && entry.seq > last.seq);
    demand(isInOrder, "The parts of the receipt are out of order.");
    entries.push(entry);
  }
  return entries;
}

async function checkHand(receipt, entries) {
  const start = entries.findIndex(({ kind }) => kind === "hand.started");
  const started = entries[start].data;
  const { commitment, contributors } = started;
  const [committed, ...added] = entries.slice(0, start);
  demand(
    committed?.kind === "shuffle.committed" && committed.data.commitment === commitment,
    "The table did not lock in its shuffle before the hand.",
  );
  const hand = readHand(receipt, entries[start], entries.slice(start + 1));
  for (const { kind, actor, data } of added) {
    const isOwn = kind === "shuffle.added" && actor.player === started.seats[hand.own].player;
    const wasUsed = data.commitment === commitment && contributors.includes(data.seat);
    demand(isOwn && wasUsed, "The shuffle left out the randomness that was added for you.");
  }
  const cards = new CardCheck(hand, await openedPlaces(receipt, hand));
  await cards.check(receipt.passes);
  return {
    cards: cards.proved,
    unproved: cards.unproved,
    commitment,
    withdraws: committed.data.withdraws ?? null,
    randomness: added.map(({ data }) => data.randomness),
    contributors,
  };
}

/** Read the hand's start and moves. A move that was left out would shift every later place. */
function readHand(receipt, startEntry, moveEntries) {
  const started = startEntry.data;
  const seats = started.seats.map(({ seat }) => seat);
  const isThisHand = [startEntry, ...moveEntries].every(({ hand }) => hand === receipt.hand);
  demand(isThisHand && seats.includes(receipt.seat), "The receipt is for another hand or seat.");
  demand(
    moveEntries.every(({ kind, data }, index) => kind === "hand.move" && data.move === index + 1),
    "A move of the hand is missing from the receipt.",
  );
  const moves = moveEntries.map(({ data }) => data);
  const events = moves.flatMap(({ move, events }) =>
    events.map((event) => ({ cards: [], ...event, move, holder: holderOf(event, seats) })),
  );
  const servings = events
    .filter(({ kind }) => SERVINGS.includes(kind))
    .map((event) => ({ ...event, isDraw: event.kind === "draw" }));
  const firstRound = roundsOf(servings)[0].filter(({ holder }) => holder >= 0);
  demand(firstRound.length === seats.length, "The cards were not dealt to every seat in turn.");
  const packets = [started.pack, ...moves.flatMap((move) => move.packets ?? [])];
  const sizes = packets.map(({ size }) => size);
  const dealt = dealtCards(servings, sizes, started.burns);
  return { seats, own: seats.indexOf(receipt.seat), moves, events, packets, dealt };
}

function holderOf({ kind, seat }, seats) {
  if (seat !== undefined) return seats.indexOf(seat);
  return kind.endsWith("_bank") ? BANK : BOARD;
}

/** Return the card at each place that the receipt opens, once it is shown to be committed. */
async function openedPlaces(receipt, { packets }) {
  const opened = new Map();
  const distinct = new Set();
  for (const { packet, depth, card, salt, proof } of receipt.places) {
    const isCommitted = await isIncluded(`${salt} ${card}`, depth, proof, packets[packet]);
    demand(isCommitted, "A card is not the one that lay at its place in the pack.");
    opened.set(placeAt(packet, depth), card);
    distinct.add(`${packet} ${card}`);
  }
  demand(distinct.size === opened.size, "The pack holds the same card twice.");
  return opened;
}

/** List the numbers of the moves that passed cards to the player, from the next on the right. */
function passesTo({ events, own }) {
  const passes = [];
  const chose = new Map();
  for (const { kind, holder, move } of events) {
    if (kind === "chose") chose.set(holder, move);
    if (kind === "dead") chose.delete(holder);
    if (kind !== "passed") continue;
    const givers = [...chose.keys()].sort((a, b) => a - b);
    if (chose.has(own) && chose.size > 1) {
      passes.push(chose.get(givers.at(givers.indexOf(own) - 1)));
    }
    chose.clear();
  }
  return passes;
}

/** The check that a receipt opens just the places that the order of dealing gives. */
class CardCheck {
  proved = { "Dealt to you": [] };
  unproved = [];
  #used = new Set();

  constructor(hand, opened) {
    this.hand = hand;
    this.opened = opened;
  }

  async check(passes) {
    const { dealt, events, own } = this.hand;
    for (const { place, holder, seen } of dealt) {
      if (holder !== own && seen === UNKNOWN) continue;
      const card = this.opened.get(place);
      demand(card && [UNKNOWN, card].includes(seen), "A card did not come from its right place.");
      this.#used.add(place);
      this.#add(this.#nameOf(holder), card);
    }
    await this.#checkPasses(passes);
    for (const { holder, cards } of events.filter(({ kind }) => !SERVINGS.includes(kind))) {
      for (const card of cards) if (card !== UNKNOWN) this.#checkShown(holder, card);
    }
    demand(this.#used.size === this.opened.size, "The receipt has a card that you never saw.");
  }

  async #checkPasses(passes) {
    const failure = "The cards that were passed to you are not those in the record.";
    demand(passes.map(({ move }) => move).join() === passesTo(this.hand).join(), failure);
    for (const { move, cards, salt } of passes) {
      const { line, commitment } = this.hand.moves[move - 1];
      const [giver, verb] = line.split(" ");
      if (verb !== "timeout") {
        demand((await hashOf(`${salt} ${giver} pass ${cards.join("")}`)) === commitment, failure);
      }
      for (const card of cards) {
        demand(this.#use(card, null), failure);
        this.#add("Passed to you", card);
      }
    }
  }

  #checkShown(shower, card) {
    const { events, own } = this.hand;
    const wasPassed = events.some(({ kind }) => kind === "passed");
    const name = this.#nameOf(shower);
    if (this.#use(card, wasPassed ? null : shower)) {
      if (shower !== own && !this.proved[name]?.includes(card)) this.#add(name, card);
      return;
    }
    demand(wasPassed && shower !== own, "A card was shown by somebody who was not dealt it.");
    if (!this.unproved.includes(card)) this.unproved.push(card);
  }

  /** Find a card among the opened places that were dealt to `holder`, or if null to anybody. */
  #use(card, holder) {
    const found = this.hand.dealt.filter(
      (each) => [null, each.holder].includes(holder) && this.opened.get(each.place) === card,
    );
    for (const { place } of found) this.#used.add(place);
    return found.length > 0;
  }

  #add(name, card) {
    this.proved[name] = [...(this.proved[name] ?? []), card];
  }

  #nameOf(holder) {
    const names = { [this.hand.own]: "Dealt to you", [BANK]: "The bank", [BOARD]: "The board" };
    return names[holder] ?? `Seat ${this.hand.seats[holder]}`;
  }
}
