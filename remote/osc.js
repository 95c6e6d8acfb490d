// OSC messages, with the types that the show sends.

/** @typedef {string | number | boolean} Arg */

/** @param {string} text */
function encodeText(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array((bytes.length + 4) & ~3);
  padded.set(bytes);
  return padded;
}

/** @param {number} number */
function encodeFloat(number) {
  const bytes = new Uint8Array(4);
  new DataView(bytes.buffer).setFloat32(0, number);
  return bytes;
}

/** @type {(address: string, args: Arg[]) => Uint8Array} */
export function encode(address, args) {
  const tags = args.map((arg) => (typeof arg === "string" ? "s" : "f")).join("");
  const parts = [address, `,${tags}`, ...args].map((part) =>
    typeof part === "string" ? encodeText(part) : encodeFloat(Number(part)),
  );
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

/** @type {(packet: ArrayBuffer) => {address: string, args: Arg[]}} */
export function decode(packet) {
  const bytes = new Uint8Array(packet);
  const view = new DataView(packet);
  const decoder = new TextDecoder();
  let at = 0;
  const takeWord = () => (at += 4) - 4;
  const takeText = () => {
    const end = bytes.indexOf(0, at);
    const text = decoder.decode(bytes.subarray(at, end));
    at = (end + 4) & ~3;
    return text;
  };
  /** @type {Record<string, () => Arg>} */
  const readers = {
    s: takeText,
    i: () => view.getInt32(takeWord()),
    f: () => view.getFloat32(takeWord()),
    r: () => `#${view.getUint32(takeWord()).toString(16).padStart(8, "0")}`,
    T: () => true,
    F: () => false,
  };
  const address = takeText();
  return { address, args: [...takeText().slice(1)].map((tag) => readers[tag]()) };
}
