// Formats and parses money. The API has every amount in whole minor units, such as cents.

let room;
let withDecimals;
let withoutDecimals;
/** The locale's `currency` sign, and its `group` and `decimal` separators. */
let symbols;

/** Set the currency and the locale from the room's settings. Call it before anything else here. */
export function setCurrency(roomSettings) {
  room = roomSettings;
  const { locale, currency, decimals } = room;
  const style = { style: "currency", currency, maximumFractionDigits: decimals };
  withDecimals = new Intl.NumberFormat(locale, { ...style, minimumFractionDigits: decimals });
  withoutDecimals = new Intl.NumberFormat(locale, { ...style, minimumFractionDigits: 0 });
  symbols = { decimal: "." };
  for (const part of withDecimals.formatToParts(1234567.5)) symbols[part.type] = part.value;
}

/** Write an amount, such as "$25.50". A whole amount has no decimals. */
export function formatMoney(amount) {
  const unit = 10 ** room.decimals;
  const format = amount % unit ? withDecimals : withoutDecimals;
  return format.format(amount / unit);
}

/** Write a gain or a loss, such as "+$25". */
export function formatSignedMoney(amount) {
  return amount > 0 ? `+${formatMoney(amount)}` : formatMoney(amount);
}

/**
 * Turn typed text, such as `25`, `25.50` or `$1,000`, into minor units. It throws on text that
 * could be read two ways, and on a sign unless `signed` is set.
 */
export function parseMoney(text, { signed = false } = {}) {
  const trimmed = text.trim();
  const unsigned = signed ? trimmed.replace(/^[-+−]/, "") : trimmed;
  const number = unsigned
    .replace(room.currency, "")
    .replace(symbols.currency, "")
    .trim()
    .replace(/\s+/g, " ");
  const match = number.match(numberPattern());
  if (!match) throw new Error(`Type an amount such as 25 or ${formatMoney(100050)}.`);
  const { whole = "0", fraction = "" } = match.groups;
  const amount = Number(whole.replace(/\D/g, "") + fraction.padEnd(room.decimals, "0"));
  return /^[-−]/.test(trimmed) && signed ? -amount : amount;
}

/** Build the pattern of a number as the room's locale writes it. */
function numberPattern() {
  const separator = `[${symbols.group.trim() || " "}]`;
  const hasDigit = "(?=.*\\d)";
  const ungrouped = "\\d{1,15}";
  // Groups of two are for locales that write 1,00,000.
  const grouped = `[1-9]\\d{0,2}(?:${separator}\\d{2,3}){0,4}${separator}\\d{3}`;
  const fraction = `[${symbols.decimal}](?<fraction>\\d{0,${room.decimals}})`;
  return new RegExp(`^${hasDigit}(?<whole>${ungrouped}|${grouped})?(?:${fraction})?$`);
}

/** Throw an error for the user unless the amount is from `least` to `most`. */
export function checkAmount(amount, least, most) {
  if (amount < least || amount > most) {
    throw new Error(`The amount must be from ${formatMoney(least)} to ${formatMoney(most)}.`);
  }
}
