// Every parameter, by branch or by search.
import { control, entry } from "./controls.js";
import { box, button, element, field, note } from "./dom.js";
import { modulation, targetAddresses } from "./modulation.js";
import { SHAPE } from "./show.js";

/** @import { Param, Show } from "./show.js" */

const MATCHES_SHOWN = 60;

/**
 * The first part of the address; a look's many palette entries are a branch apart.
 * @param {Param} param
 */
function branchOf({ address }) {
  const [, first, second] = address.split("/");
  return second === "palettes" ? `${first}/${second}` : first;
}

/** @type {(show: Show, param: Param) => HTMLElement[]} */
function tools(show, param) {
  const { address, type, isReadable, isWritable, isContinuous } = param;
  const isSetting = isReadable && isWritable;
  const reset = button("Reset", () => show.send("/reset", address));
  const learn = button("Learn", () => show.send("/learn", address));
  return [
    element("code", "", [address]),
    box("row even", ...(isSetting ? [reset] : []), ...(isWritable ? [learn] : [])),
    ...(isSetting && /^(int|float|vec)/.test(type) ? [entry(show, param, "Exact value")] : []),
    ...(isContinuous ? [modulation(show, address)] : []),
  ];
}

/** @type {(show: Show, param: Param, label: string, opened: Set<string>) => HTMLElement} */
function row(show, param, label, opened) {
  const { address } = param;
  const drawer = box("drawer");
  const fill = () => {
    more.ariaExpanded = String(opened.has(address));
    drawer.replaceChildren(...(opened.has(address) ? tools(show, param) : []));
  };
  const flip = () => {
    if (!opened.delete(address)) opened.add(address);
    fill();
  };
  const more = Object.assign(button("•••", flip, "more"), { ariaLabel: `More for ${address}` });
  fill();
  const made = box("param", control(show, param, label), more, note(param.help), drawer);
  made.dataset.address = address;
  return made;
}

/** @type {(show: Show, query: string) => Param[]} */
function search(show, query) {
  const terms = query.toLowerCase().split(/\s+/);
  const inText = (/** @type {string} */ text) => terms.every((term) => text.includes(term));
  const rank = (/** @type {Param} */ param) =>
    Number(!inText(param.address)) + 2 * Number(branchOf(param).includes("/"));
  return [...show.params.values()]
    .filter(({ address, help }) => inText(`${address} ${help.toLowerCase()}`))
    .sort((a, b) => rank(a) - rank(b));
}

class Tuner {
  #show;
  #query = field("Search every parameter", "search");
  #branches = box("chips branches");
  #rows = box("params");
  /** @type {Set<string>} */
  #opened = new Set();
  #branch;

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    this.#branch = show.text("/look");
    this.#query.oninput = () => this.#render();
    this.element = box("stack", this.#query, this.#branches, this.#rows);
    show.watch(this.element, [SHAPE], () => this.#render());
    show.watch(this.element, targetAddresses(show), () => this.#markModulated());
  }

  #render() {
    const params = [...this.#show.params.values()];
    const looks = this.#show.looksInUse();
    const query = this.#query.value.trim();
    const branches = [...new Set([...looks, ...params.map(branchOf)])];
    this.#branches.replaceChildren(...branches.map((branch) => this.#chip(branch, !query)));
    this.#rows.replaceChildren(...(query ? this.#matchRows(query) : this.#branchRows(params)));
    this.#markModulated();
  }

  /** @type {(branch: string, mayBeLit: boolean) => HTMLElement} */
  #chip(branch, mayBeLit) {
    const made = button(branch, () => {
      this.#branch = branch;
      this.#query.value = "";
      this.#render();
    });
    made.ariaPressed = String(mayBeLit && branch === this.#branch);
    return made;
  }

  /** @param {Param[]} params */
  #branchRows(params) {
    const label = (/** @type {Param} */ { address }) =>
      (address.slice(this.#branch.length + 2) || this.#branch).replace(/[_/]/g, " ");
    return params
      .filter((param) => branchOf(param) === this.#branch)
      .map((param) => row(this.#show, param, label(param), this.#opened));
  }

  /** @param {string} query */
  #matchRows(query) {
    const matches = search(this.#show, query);
    const rows = matches
      .slice(0, MATCHES_SHOWN)
      .map((param) => row(this.#show, param, param.address, this.#opened));
    const rest = matches.length - rows.length;
    if (rest > 0) rows.push(note(`${rest} more: add a word to narrow the search.`));
    return rows.length > 0 ? rows : [note("Nothing matches.")];
  }

  #markModulated() {
    const targets = targetAddresses(this.#show).map((target) => this.#show.text(target));
    for (const made of this.#rows.children)
      made.classList.toggle(
        "modulated",
        targets.includes(made.getAttribute("data-address") ?? "/"),
      );
  }
}

/** @param {Show} show */
export const tune = (show) => new Tuner(show).element;
