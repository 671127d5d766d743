// Tells a player of each note that the kiosk takes. The acceptor's own driver sends the deposit.

import { el, setChildren, sleep } from "../shared/dom.js";
import { formatMoney } from "../shared/money.js";
import { api } from "./session.js";

const POLL_MS = 1000;
const SHOWN_MS = 20000;

const banner = document.getElementById("deposits");
let watch = new AbortController();

/** Stop watching, and take any deposit off the screen. */
export function forgetDeposits() {
  watch.abort();
  watch = new AbortController();
  setChildren(banner);
}

/**
 * Show a supervisor the request that they are to sign for this kiosk, or watch for the deposits
 * of any `player`. `onDeposit(signal)` is awaited after each, to refresh the balance.
 */
export function watchAcceptor(device, player, onDeposit) {
  const { name, acceptor_request, has_note_acceptor } = device;
  if (acceptor_request) {
    const text = `For staff: this is ${name}, and its note acceptor is request ${acceptor_request}.`;
    setChildren(banner, el("p.note", {}, text));
  }
  if (has_note_acceptor && player) watchDeposits(watch.signal, onDeposit);
}

async function watchDeposits(signal, onDeposit) {
  let lastReceipt = 0;
  let paidIn = 0;
  let hideAt = Infinity;
  while (!signal.aborted) {
    try {
      const { results } = await api.get("kiosk/deposits/");
      const fresh = results.filter(({ receipt }) => receipt > lastReceipt);
      if (fresh.length > 0) {
        await onDeposit(signal);
        if (signal.aborted) return;
        lastReceipt = fresh.at(-1).receipt;
        for (const { amount } of fresh) paidIn += amount;
        hideAt = Date.now() + SHOWN_MS;
        show(fresh.at(-1).amount, paidIn);
      } else if (Date.now() > hideAt && !signal.aborted) {
        paidIn = 0;
        setChildren(banner);
      }
    } catch {
      // The screen's own requests report any trouble, and the next round tries again.
    }
    await sleep(POLL_MS);
  }
}

function show(latest, paidIn) {
  const total = paidIn > latest ? ` You have paid in ${formatMoney(paidIn)}.` : "";
  const text = `${formatMoney(latest)} has gone into your account.${total}`;
  setChildren(banner, el("p.note.good", {}, text));
}
