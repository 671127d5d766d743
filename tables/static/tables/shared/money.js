// Money as people read and type it. The API has it in whole minor units.

let room, exact, round, marks;

export function useCurrency(given) {
  room = given;
  const style = { style: "currency", currency: room.currency, maximumFractionDigits: room.decimals };
  exact = new Intl.NumberFormat(room.locale, { ...style, minimumFractionDigits: room.decimals });
  round = new Intl.NumberFormat(room.locale, { ...style, minimumFractionDigits: 0 });
  marks = { decimal: ".", ...Object.fromEntries(exact.formatToParts(1234567.5).map((p) => [p.type, p.value])) };
}

export function money(amount) {
  const unit = 10 ** room.decimals;
  return (amount % unit ? exact : round).format(amount / unit);
}

export const signedMoney = (amount) => (amount > 0 ? "+" : "") + money(amount);

/** `25`, `25.50` or `$1,000` in minor units. What could be read two ways is refused. */
export function readMoney(text, { signed = false } = {}) {
  const [, sign, unsigned] = text.trim().match(signed ? /^([-+−]?)(.*)$/ : /^()(.*)$/);
  const bare = unsigned.replace(room.currency, "").replace(marks.currency, "").trim().replace(/\s+/g, " ");
  const group = `[${marks.group.trim() || " "}]`;
  const whole = `\\d{1,15}|[1-9]\\d{0,2}(?:${group}\\d{2,3}){0,4}${group}\\d{3}`;
  const found = bare.match(`^(?=.*\\d)(${whole})?(?:[${marks.decimal}](\\d{0,${room.decimals}}))?$`);
  if (!found) throw new Error(`Type an amount such as 25 or ${money(100050)}.`);
  const amount = Number((found[1] ?? "0").replace(/\D/g, "") + (found[2] ?? "").padEnd(room.decimals, "0"));
  return sign && sign !== "+" ? -amount : amount;
}

export function within(amount, least, most) {
  if (amount < least || amount > most) throw new Error(`The amount must be from ${money(least)} to ${money(most)}.`);
  return amount;
}
