// The arithmetic of a receipt, by WebCrypto: Merkle proofs (RFC 6962) and signed checkpoints.

const LEAF = Uint8Array.of(0);
const NODE = Uint8Array.of(1);
const KEY_ID_BYTES = 4;

const utf8 = (text) => new TextEncoder().encode(text);
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

async function sha256(...parts) {
  const joined = Uint8Array.from(parts.flatMap((part) => [...part]));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", joined));
}

/** Return the SHA-256 of some text, in hex. */
export async function hashOf(text) {
  return toHex(await sha256(utf8(text)));
}

/** Whether `proof` puts the text `leaf` at `index`, in a tree of some `size` and base64 `root`. */
export async function isIncluded(leaf, index, proof, { size, root }) {
  if (!Number.isInteger(index) || index < 0 || index >= size) return false;
  const sides = sidesOfPath(index, size);
  if (sides.length !== proof.length) return false;
  let hash = await sha256(LEAF, utf8(leaf));
  for (const [level, side] of sides.entries()) {
    const other = fromBase64(proof[level]);
    hash = side === "left" ? await sha256(NODE, other, hash) : await sha256(NODE, hash, other);
  }
  return toHex(hash) === toHex(fromBase64(root));
}

/** List the side on which each hash of a proof is joined, from the leaf upward. */
function sidesOfPath(index, size) {
  if (size <= 1) return [];
  let leftSize = 1;
  while (leftSize * 2 < size) leftSize *= 2;
  if (index < leftSize) return [...sidesOfPath(index, leftSize), "right"];
  return [...sidesOfPath(index - leftSize, size - leftSize), "left"];
}

/** Read the `size` and `root` of the log from a signed note. */
export function readCheckpoint(note) {
  const [, size, root] = note.split("\n");
  return { size: Number(size), root };
}

/** Whether a note is signed by a key written NAME+ID+KEY. Null if the browser has no Ed25519. */
export async function isSignedBy(note, publicKey) {
  const [, name, encodedKey] = publicKey.match(/^([^+]+)\+[0-9a-f]{8}\+(.+)$/);
  const [text, signatures] = note.split("\n\n");
  const line = signatures.split("\n").find((each) => each.startsWith(`— ${name} `));
  if (!line) return false;
  const signature = fromBase64(line.split(" ")[2]).slice(KEY_ID_BYTES);
  const rawKey = fromBase64(encodedKey).slice(1); // Its first byte names the algorithm.
  try {
    const key = await crypto.subtle.importKey("raw", rawKey, "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", key, signature, utf8(`${text}\n`));
  } catch (error) {
    if (error.name === "NotSupportedError") return null;
    throw error;
  }
}
