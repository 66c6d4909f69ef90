// The module as text: 13 bits to two characters. Base64 would be 8% longer, and take a page past a megabyte.

/** Printable ASCII, less the quotes and what could end a `<script>`. */
const DIGITS = [...Array(94).keys()].map((digit) => digit + 33).filter((code) => ![0x22, 0x27, 0x3c].includes(code));

/**
 * Regroups numbers of one width in bits as numbers of another. Bits left over at the end are dropped.
 * @param {Uint8Array | Uint16Array} numbers
 * @param {number} from
 * @param {number} to
 */
function regroup(numbers, from, to) {
  const groups = new Uint16Array(Math.floor((numbers.length * from) / to));
  for (let at = 0, made = 0, bits = 0, count = 0; at < numbers.length; at++) {
    bits = (bits << from) | (numbers[at] ?? 0);
    for (count += from; count >= to; count -= to) groups[made++] = (bits >> (count - to)) & ((1 << to) - 1);
  }
  return groups;
}

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const pairs = Array.from(regroup(Uint8Array.from([...bytes, 0, 0]), 8, 13), (group) => [
    DIGITS[(group / 91) | 0] ?? 0,
    DIGITS[group % 91] ?? 0,
  ]);
  return `${bytes.length} ${pairs.map((pair) => String.fromCharCode(...pair)).join("")}`;
}

/** @param {string} text */
export function decode(text) {
  const [length, digits = ""] = text.split(" ");
  const values = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(code));
  const digit = (/** @type {number} */ at) => values[digits.charCodeAt(at)] ?? 0;
  const groups = new Uint16Array(digits.length >> 1).map((_, at) => 91 * digit(2 * at) + digit(2 * at + 1));
  return new Uint8Array(regroup(groups, 13, 8)).slice(0, Number(length));
}
