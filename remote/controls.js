// A control for each type of parameter.
import { box, button, clamp, element, field, form, lit, live, onDrag } from "./dom.js";

/** @import { Param, Show } from "./show.js" */
/** @typedef {(show: Show, param: Param, label: string) => HTMLElement} Control */

const KEY_STEPS = 100;
const DRAG_SLOP_PX = 4;
const DECADES_RATIO = 100;

/** @param {number} number */
const format = (number) => String(Number(number.toPrecision(Math.abs(number) < 100 ? 3 : 5)));

/**
 * Fires as the finger lands, not as it lifts, and while another finger holds a fader.
 * @type {(label: string, fire: () => void, className?: string) => HTMLElement}
 */
export function pad(label, fire, className = "") {
  return element("button", `pad ${className}`, [label], {
    onpointerdown: (event) => event.button === 0 && fire(),
    onclick: (event) => event.detail === 0 && fire(), // from the keyboard
  });
}

/** @type {(show: Show, address: string, label: string, className?: string) => HTMLElement} */
export function toggle(show, address, label, className = "") {
  const isOn = () => show.number(address) !== 0;
  const flip = () => show.send(address, !isOn());
  return lit(show, button(label, flip, `toggle ${className}`), [address], isOn);
}

/** @type {(show: Show, address: string, choice: string, className?: string) => HTMLElement} */
export function option(show, address, choice, className = "") {
  const made = button(choice, () => show.send(address, choice), className);
  return lit(show, made, [address], () => show.text(address) === choice);
}

/**
 * Between a value and its place on a fader, from 0 to 1. A range of several decades, such as an
 * LFO's period, gives each the same room.
 * @type {(min: number, max: number) => Record<"place" | "value", (number: number) => number>}
 */
function taper(min, max) {
  if (min > 0 && max / min >= DECADES_RATIO)
    return {
      place: (value) => Math.log(value / min) / Math.log(max / min),
      value: (place) => min * (max / min) ** place,
    };
  return {
    place: (value) => (value - min) / (max - min),
    value: (place) => min + place * (max - min),
  };
}

/**
 * It moves from where it stands, so a touch never makes the picture jump.
 * @type {(show: Show, address: string, label: string, index?: number) => HTMLElement}
 */
export function fader(show, address, label, index = 0) {
  const { min = 0, max = 1, type } = show.params.get(address) ?? {};
  const { place, value } = taper(min, max);
  const read = () => Number(show.values(address)[index] ?? min);
  const write = (/** @type {number} */ number) => {
    const values = [...show.values(address)];
    values[index] = clamp(type === "int" ? Math.round(number) : number, min, max);
    show.send(address, ...values);
  };
  const step = (/** @type {number} */ direction) =>
    write(type === "int" ? read() + direction : value(place(read()) + direction / KEY_STEPS));
  const readout = element("output");
  const made = element("div", "fader", [element("span", "", [label]), readout], {
    role: "slider",
    tabIndex: 0,
    ariaLabel: label,
    ariaValueMin: String(min),
    ariaValueMax: String(max),
    onkeydown: (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (direction) step(direction);
    },
  });
  onDrag(made, (down) => {
    const start = place(read());
    let isMoving = false; // a finger that is about to scroll wobbles a little
    return ({ clientX }) => {
      isMoving ||= Math.abs(clientX - down.clientX) > DRAG_SLOP_PX;
      if (isMoving) write(value(start + (clientX - down.clientX) / made.offsetWidth));
    };
  });
  return show.watch(made, [address], () => {
    made.ariaValueNow = readout.value = format(read());
    made.style.setProperty("--level", String(place(read())));
  });
}

/** @type {Control} */
function faders(show, { address, type }, label) {
  const made = box("stack");
  return show.watch(made, [address], () => {
    const values = show.values(address);
    if (values.length === made.childElementCount) return;
    const part = (/** @type {number} */ i) => (type === "floats" ? i + 1 : "xyzw"[i]);
    made.replaceChildren(...values.map((_, i) => fader(show, address, `${label} ${part(i)}`, i)));
  });
}

/**
 * Keeps an input at the parameter's value, except while it is being typed in.
 * @type {(show: Show, address: string, input: HTMLElement & {value: string}, read: () => string) => HTMLElement}
 */
function follow(show, address, input, read) {
  return show.watch(input, [address], () => {
    if (!input.matches("textarea:focus, input:not([type=color]):focus")) input.value = read();
  });
}

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const labelled = (label, input) =>
  element("label", "labelled", [element("span", "", [label]), input]);

/** @type {Control} */
function colour(show, { address }, label) {
  const input = element("input", "", [], { type: "color" });
  input.oninput = () => show.send(address, input.value + show.text(address).slice(7));
  return labelled(
    label,
    follow(show, address, input, () => show.text(address).slice(0, 7)),
  );
}

/** @type {Control} */
function menu(show, { address, choices }, label) {
  const options = choices.map((choice) => new Option(choice, choice));
  const input = element("select", "", options, { onchange: () => show.send(address, input.value) });
  return labelled(
    label,
    follow(show, address, input, () => show.text(address)),
  );
}

/** @type {Control} */
function text(show, { address }, label) {
  const input = element("input");
  input.onchange = () => show.send(address, input.value);
  input.onblur = () => (input.value = show.text(address));
  return labelled(
    label,
    follow(show, address, input, () => show.text(address)),
  );
}

/** @type {(show: Show, address: string, label: string, source?: string) => HTMLElement} */
export function lines(show, address, label, source = address) {
  const input = element("textarea", "", [], { rows: 4, ariaLabel: label, placeholder: label });
  const apply = () => show.send(address, ...input.value.split("\n").filter((line) => line.trim()));
  return form(
    "Set",
    apply,
    follow(show, source, input, () => show.values(source).join("\n")),
  );
}

/** @type {Control} For an exact number, or for an action, which has no value to show. */
export function entry(show, { address, type }, label) {
  const input = field(label);
  const isText = ["text", "choice", "color"].includes(type);
  const args = () => (isText ? [input.value] : input.value.split(",").map((part) => part.trim()));
  return form("Send", () => show.send(address, ...args()), input);
}

/** @type {Control} */
function reading(show, { address }, label) {
  const word = (/** @type {unknown} */ arg) => (typeof arg === "number" ? format(arg) : arg);
  const fill = () => [show.values(address).slice(0, 20).map(word).join(", ")];
  return labelled(label, live(show, "reading", [address], fill));
}

/** @type {Record<string, Control>} */
const CONTROLS = {
  bool: (show, { address }, label) => toggle(show, address, label),
  int: (show, { address }, label) => fader(show, address, label),
  float: (show, { address }, label) => fader(show, address, label),
  color: colour,
  choice: menu,
  text,
  texts: (show, { address }, label) => lines(show, address, label),
};

/** @type {Control} */
export function control(show, param, label) {
  if (param.type === "trigger") return button(label, () => show.send(param.address), "trigger");
  if (!param.isWritable) return reading(show, param, label);
  if (!param.isReadable) return entry(show, param, label);
  return (CONTROLS[param.type] ?? faders)(show, param, label);
}
