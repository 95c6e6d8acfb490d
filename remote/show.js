// The page's copy of the show: its parameters, their values, and who is watching them.
import { Link } from "./link.js";

/** @import { Arg } from "./osc.js" */

/**
 * @typedef {object} Param
 * @property {string} address
 * @property {string} type as `halation params` names it
 * @property {string} help
 * @property {boolean} isReadable
 * @property {boolean} isWritable
 * @property {boolean} isContinuous
 * @property {number} min
 * @property {number} max
 * @property {string[]} choices
 */

// These are watched as if they were addresses.
export const SHAPE = "shape";
export const PICTURE = "picture";
export const LINK = "link";

const SETTLE_MS = 400;
const ACCESS_READ = 1;
const ACCESS_WRITE = 2;

/** @type {(node: any) => any[]} */
function methodsOf(node) {
  const below = Object.values(node.CONTENTS ?? {}).flatMap(methodsOf);
  return node.TYPE ? [node, ...below] : below;
}

/** @type {(node: any) => Param} */
function paramOf(node) {
  const range = node.RANGE?.[0];
  return {
    address: node.FULL_PATH,
    type: node.TAGS[0],
    help: node.DESCRIPTION,
    isReadable: Boolean(node.ACCESS & ACCESS_READ),
    isWritable: Boolean(node.ACCESS & ACCESS_WRITE),
    isContinuous: node.TAGS.includes("continuous"),
    min: range?.MIN ?? 0,
    max: range?.MAX ?? 1,
    choices: range?.VALS ?? [],
  };
}

export class Show {
  /** @type {Map<string, Param>} */
  params = new Map();
  /** @type {Blob | undefined} */
  picture;
  isLinked = false;

  /** @type {Map<string, Arg[]>} */
  #values = new Map();
  /** @type {Map<string, number>} timers for the addresses that this page has just set */
  #settling = new Map();
  /** @type {Set<{owner: Node, addresses: string[], update: () => void}>} */
  #watchers = new Set();
  /** @type {Set<string>} */
  #changed = new Set();
  #link = new Link({
    onTree: (tree) => this.#takeTree(tree),
    onValue: (address, args) => this.#takeValue(address, args),
    onPicture: (picture) => {
      this.picture = picture;
      this.#announce(PICTURE);
    },
    onLoss: () => this.#setLinked(false),
  });

  /** @type {(address: string) => Arg[]} */
  values(address) {
    return this.#values.get(address) ?? [];
  }

  /** @param {string} address */
  text(address) {
    return String(this.values(address)[0] ?? "");
  }

  /** @param {string} address */
  number(address) {
    return Number(this.values(address)[0] ?? 0);
  }

  /** @type {(address: string) => Record<string, any>[]} a list whose entries are JSON */
  records(address) {
    return this.values(address).map((entry) => JSON.parse(String(entry)));
  }

  /** @param {string} prefix */
  below(prefix) {
    return [...this.params.values()].filter(({ address }) => address.startsWith(`${prefix}/`));
  }

  /** Of a large collection, only the looks that have been used have addresses. */
  looksInUse() {
    const names = this.params.get("/look")?.choices ?? [];
    return names.filter((name) => this.params.has(`/${name}/hold_ms`));
  }

  /**
   * Shows the value at once. The show echoes nothing and may refuse it, so when the hand has
   * come to rest this asks what the value really is.
   * @type {(address: string, ...args: Arg[]) => void}
   */
  send(address, ...args) {
    this.#link.send(address, args);
    if (!this.params.get(address)?.isReadable) return;
    this.#store(address, args);
    clearTimeout(this.#settling.get(address));
    const settle = () => {
      this.#settling.delete(address);
      this.#link.command("LISTEN", address);
    };
    this.#settling.set(address, setTimeout(settle, SETTLE_MS));
  }

  askForPicture() {
    this.#link.command("PREVIEW");
  }

  /**
   * Calls `update` now, and after any of the addresses changes, while `owner` is on the page.
   * @type {<T extends Node>(owner: T, addresses: string[], update: () => void) => T}
   */
  watch(owner, addresses, update) {
    this.#watchers.add({ owner, addresses, update });
    update();
    return owner;
  }

  /** @param {any} tree */
  #takeTree(tree) {
    const methods = methodsOf(tree);
    const params = methods.map(paramOf);
    if (JSON.stringify(params) !== JSON.stringify([...this.params.values()])) {
      this.params = new Map(params.map((param) => [param.address, param]));
      this.#announce(SHAPE);
    }
    for (const { FULL_PATH, ACCESS, VALUE } of methods) {
      if (!(ACCESS & ACCESS_READ)) continue;
      this.#takeValue(FULL_PATH, VALUE ?? []);
      this.#link.command("LISTEN", FULL_PATH);
    }
    this.#setLinked(true);
  }

  /** @type {(address: string, args: Arg[]) => void} */
  #takeValue(address, args) {
    if (!this.#settling.has(address)) this.#store(address, args);
  }

  /** @type {(address: string, args: Arg[]) => void} */
  #store(address, args) {
    if (JSON.stringify(args) === JSON.stringify(this.#values.get(address))) return;
    this.#values.set(address, args);
    this.#announce(address);
  }

  /** @param {boolean} isLinked */
  #setLinked(isLinked) {
    this.isLinked = isLinked;
    this.#announce(LINK);
  }

  /** @param {string} address */
  #announce(address) {
    if (this.#changed.size === 0) requestAnimationFrame(() => this.#updateWatchers());
    this.#changed.add(address);
  }

  #updateWatchers() {
    const changed = this.#changed;
    this.#changed = new Set();
    for (const watcher of [...this.#watchers]) {
      if (!watcher.owner.isConnected) this.#watchers.delete(watcher);
      else if (watcher.addresses.some((address) => changed.has(address))) watcher.update();
    }
  }
}
