// The operator's console: who may control the show, and with what.
import { box, button, card, element, field, form, live, note } from "./dom.js";

/** @import { Show } from "./show.js" */

/** @type {(title: string, detail: string, action: HTMLElement, className?: string) => HTMLElement} */
const item = (title, detail, action, className = "") =>
  box(`item ${className}`, box("", title, note(detail)), action);

/** @type {(show: Show, address: string, ...buttons: HTMLElement[]) => HTMLElement} */
export function stranger(show, address, ...buttons) {
  const admit = button("Admit", () => show.send("/access/admit", address));
  return item(address, "wants control", box("row", ...buttons, admit), "notice");
}

/** @param {Show} show */
const strangers = (show) =>
  show.records("/status/strangers").map(({ address }) => stranger(show, address));

/** @param {Show} show */
const devices = (show) =>
  show.records("/status/devices").map(({ id, label, address }) => {
    const revoke = button("Revoke", () => show.send("/access/revoke", id));
    return item(label, address || "not here now", revoke);
  });

/** @type {(show: Show, binding: Record<string, any>) => HTMLElement} */
function bindingEditor(show, { id, source, target, args = [], takeover, range }) {
  const remove = button("Remove", () => show.send("/bindings/remove", id));
  const heading = item([target, ...args].join(" "), source, remove);
  if (!show.params.get(target)?.isContinuous) return heading;
  const ends = Object.assign(field("From, to"), { value: range?.join(", ") ?? "" });
  const setRange = () =>
    show.send("/bindings/range", id, ...ends.value.split(/[,\s]+/).filter(Boolean));
  const soft = button("Takeover", () => show.send("/bindings/takeover", id, !takeover), "toggle");
  soft.ariaPressed = String(takeover);
  return box("stack", heading, form("Set", setRange, ends, soft));
}

/** @param {Show} show */
const bindings = (show) =>
  show.records("/status/bindings").map((binding) => bindingEditor(show, binding));

/** @type {(show: Show, address: string, items: (show: Show) => HTMLElement[], ifEmpty: string) => HTMLElement} */
const list = (show, address, items, ifEmpty) =>
  live(show, "stack", [address], () =>
    show.values(address).length > 0 ? items(show) : [note(ifEmpty)],
  );

/** @param {string} size */
const layoutLink = (size) =>
  element("a", "button", [`For a ${size}`], { href: `halation-${size}.tosc`, download: "" });

/** @param {Show} show */
export function setup(show) {
  const lastMessage = () => [show.text("/status/last_message") || "Nothing yet"];
  return box(
    "cards",
    card("Last message", live(show, "monitor", ["/status/last_message"], lastMessage)),
    card(
      "Bindings",
      list(show, "/status/bindings", bindings, "Open ••• beside a parameter in Tune, then Learn."),
    ),
    card(
      "Devices",
      list(show, "/status/devices", devices, "Start with --lan and scan the code to add one."),
    ),
    card("Strangers", list(show, "/status/strangers", strangers, "Nobody has knocked.")),
    card(
      "TouchOSC layout",
      note("Made from the looks that are loaded now."),
      box("row even", layoutLink("tablet"), layoutLink("phone")),
    ),
  );
}
