// The WebSocket to the show. It notices a silent loss, and comes back by itself.
import { decode, encode } from "./osc.js";

/** @import { Arg } from "./osc.js" */

const RETRY_MS = 500;
const PING_MS = 2000;
const PINGS_MISSED_LIMIT = 3;
const JPEG_FIRST_BYTE = 0xff;

/**
 * @typedef {object} Listener
 * @property {(tree: any) => void} onTree on connecting, and whenever the addresses change
 * @property {(address: string, args: Arg[]) => void} onValue
 * @property {(picture: Blob) => void} onPicture
 * @property {() => void} onLoss
 */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #pingsMissed = 0;
  #treesAsked = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#checkPulse(), PING_MS);
  }

  /** @type {(address: string, args: Arg[]) => void} */
  send(address, args) {
    this.#transmit(encode(address, args));
  }

  /** @type {(command: string, data?: string) => void} */
  command(command, data) {
    this.#transmit(JSON.stringify({ COMMAND: command, DATA: data }));
  }

  /**
   * What is played while the link is down is dropped: it would be wrong later.
   * @param {string | Uint8Array} message
   */
  #transmit(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  #connect() {
    this.#pingsMissed = 0;
    this.#socket = Object.assign(new WebSocket(`ws://${location.host}/`), {
      binaryType: "arraybuffer",
      onopen: () => this.#fetchTree(),
      onmessage: (/** @type {MessageEvent} */ event) => this.#receive(event.data),
      onclose: () => this.#startOver(),
    });
  }

  #startOver() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#treesAsked++;
    this.#listener.onLoss();
    setTimeout(() => this.#connect(), RETRY_MS);
  }

  #checkPulse() {
    if (this.#pingsMissed++ < PINGS_MISSED_LIMIT) this.command("PING");
    else this.#startOver();
  }

  async #fetchTree() {
    const asked = ++this.#treesAsked;
    const tree = await fetch("/")
      .then((response) => response.json())
      .catch(() => undefined);
    if (asked !== this.#treesAsked) return;
    if (tree) this.#listener.onTree(tree);
    else this.#startOver();
  }

  /** @param {string | ArrayBuffer} message */
  #receive(message) {
    this.#pingsMissed = 0;
    if (typeof message === "string") {
      if (JSON.parse(message).COMMAND === "PATH_CHANGED") this.#fetchTree();
    } else if (new Uint8Array(message)[0] === JPEG_FIRST_BYTE) {
      this.#listener.onPicture(new Blob([message], { type: "image/jpeg" }));
    } else {
      const { address, args } = decode(message);
      this.#listener.onValue(address, args);
    }
  }
}
