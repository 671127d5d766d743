// Puts the API's complaints about a request's fields, which are for programmers, into plain words.

const FIELD_NAMES = {
  antes: "ante",
  began: "start",
  card: "card number",
  carry: "carried pot",
  earlier_awards: "case number",
  earlier_corrections: "correction's number",
  ended: "end",
  hand: "hand's number",
  handed_in: "amount handed in",
  net: "win or loss",
  pin: "PIN",
  seats: "seat",
  to_table: "table",
};

// The first wording is used whose pattern the API's message matches.
const WORDINGS = [
  [/at least 1 element|may not be empty/, (name) => `Give at least one ${name}.`],
  [/is required\.|may not be (blank|null)/, (name) => `Fill in the ${name}.`],
  [/greater than or equal/, (name) => `The ${name} is too small.`],
  [/less than or equal/, (name) => `The ${name} is too large.`],
  [/no more than \d+ char/, (name) => `The ${name} is too long.`],
  [/at least \d+ char/, (name) => `The ${name} is too short.`],
];

/** Word a problem's `errors`, which map each field's dotted path to its messages. */
export function describeFieldErrors(errors) {
  const sentences = Object.entries(errors).map(([path, [message]]) => {
    const field = path.split(".").findLast((step) => !/^\d+$/.test(step));
    const name = FIELD_NAMES[field] ?? field.replaceAll("_", " ");
    const wording = WORDINGS.find(([pattern]) => pattern.test(message))?.[1];
    return wording ? wording(name) : `Check the ${name}: it cannot be used as it is.`;
  });
  return [...new Set(sentences)].join(" ");
}
