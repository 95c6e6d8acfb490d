// The controls to play from.
import { control, fader, lines, option, pad, toggle } from "./controls.js";
import { box, button, card, clamp, element, field, form, lit, live, note, onDrag } from "./dom.js";
import { SHAPE } from "./show.js";

/** @import { Show } from "./show.js" */

const WORDS_SHOWN = 200;

/** @type {(show: Show, label: string, address: string, className?: string) => HTMLElement} */
const trigger = (show, label, address, className) =>
  pad(label, () => show.send(address), className);

/** @param {Show} show */
function wordBox(show) {
  const input = field("Type a word");
  const sendTo = (/** @type {string} */ address) => () => {
    show.send(address, input.value);
    input.value = "";
  };
  return form("Show", sendTo("/word"), input, button("Cue", sendTo("/word/cue")));
}

/** @param {Show} show */
export function deck(show) {
  const go = trigger(show, "Go", "/word/go", "go");
  go.append(live(show, "cued", ["/word/cue"], () => [show.text("/word/cue") || "nothing cued"]));
  return box(
    "deck",
    wordBox(show),
    box(
      "pads",
      trigger(show, "Prev", "/word/prev"),
      trigger(show, "Next", "/word/next"),
      lit(show, go, ["/word/cue"], () => show.text("/word/cue") !== ""),
      trigger(show, "Disperse", "/disperse", "burst"),
    ),
    fader(show, "/disperse/amount", "Hold dispersed"),
    box("row", fader(show, "/master/level", "Master"), toggle(show, "/master/freeze", "Freeze")),
  );
}

/** @param {string} entry such as "boom | palette=jade" */
const wordOf = (entry) => entry.replace(/\s*\|\s*(palette|hold)\s*=.*/is, "");

/** @param {Show} show */
function words(show) {
  const chip = (/** @type {unknown} */ entry, /** @type {number} */ index) => {
    const word = wordOf(String(entry));
    const made = button(word, () => show.send("/word/index", index));
    return lit(show, made, ["/word"], () => show.text("/word") === word);
  };
  const list = () => {
    const all = show.values("/status/words");
    const rest = all.length > WORDS_SHOWN ? [note(`and ${all.length - WORDS_SHOWN} more`)] : [];
    return [...all.slice(0, WORDS_SHOWN).map(chip), ...rest];
  };
  return card(
    "Words",
    live(show, "chips words", ["/status/words"], list),
    box("row even", toggle(show, "/cycle/on", "Cycle"), toggle(show, "/cycle/shuffle", "Shuffle")),
    element("details", "", [
      element("summary", "", ["Edit the list"]),
      lines(show, "/words", "One word a line", "/status/words"),
    ]),
  );
}

/** @type {(show: Show, look: string, name: string) => HTMLElement} */
function swatch(show, look, name) {
  const colours = show
    .below(`/${look}/palettes/${name}`)
    .filter(({ type }) => type === "color")
    .map(({ address }) => address);
  const made = option(show, `/${look}/palette`, name, "swatch");
  return show.watch(made, colours, () => {
    const stops = colours.map((address) => show.text(address).slice(0, 7));
    if (stops.length > 0) made.style.setProperty("--stops", [stops[0], ...stops].join());
  });
}

/** @param {Show} show */
function palettes(show) {
  const look = show.text("/look");
  const palette = show.params.get(`/${look}/palette`);
  if (!palette) return [];
  return [
    ...palette.choices.map((name) => swatch(show, look, name)),
    button("auto", () => show.send("/reset", palette.address), "swatch auto"),
  ];
}

/** @param {Show} show */
function looks(show) {
  const names = () => show.looksInUse();
  const library = () => {
    const look = show.params.get("/look");
    return look && look.choices.length > names().length ? [control(show, look, "All looks")] : [];
  };
  return card(
    "Look",
    live(show, "chips even", [SHAPE], () => names().map((name) => option(show, "/look", name))),
    live(show, "stack", [SHAPE], library),
    live(show, "swatches", [SHAPE, "/look"], () => palettes(show)),
  );
}

/** @param {Show} show */
function pointer(show) {
  const area = element("div", "xy", [element("i")], { ariaLabel: "XY pad" });
  const follow = (/** @type {PointerEvent} */ event) => {
    const { left, bottom, width, height } = area.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    show.send("/pointer", clamp(x), clamp(y));
  };
  onDrag(area, (down) => {
    follow(down);
    return follow;
  });
  show.watch(area, ["/pointer", "/pointer/on"], () => {
    const [x, y] = show.values("/pointer");
    area.style.setProperty("--x", String(x));
    area.style.setProperty("--y", String(y));
    area.classList.toggle("on", show.number("/pointer/on") !== 0);
  });
  return card("Pointer", area, toggle(show, "/pointer/on", "Touching"));
}

/** @param {Show} show */
function tempo(show) {
  return card(
    "Tempo",
    fader(show, "/tempo/bpm", "BPM"),
    trigger(show, "Tap", "/tempo/tap", "tap"),
    box(
      "row even",
      button("÷2", () => show.send("/tempo/half")),
      button("×2", () => show.send("/tempo/double")),
      trigger(show, "Sync", "/tempo/resync", "small"),
    ),
  );
}

/** @param {Show} show */
function patches(show) {
  const name = field("Patch name");
  const chip = (/** @type {unknown} */ patch) => {
    const made = button(String(patch), () => show.send("/patch/load", String(patch)));
    return lit(show, made, ["/status/patch"], () => show.text("/status/patch") === patch);
  };
  const save = () => {
    show.send("/patch/save", name.value);
    name.value = "";
  };
  show.watch(name, ["/status/patch"], () => {
    name.placeholder = show.text("/status/patch") || "Patch name";
  });
  return card(
    "Patches",
    live(show, "chips", ["/status/patches"], () => show.values("/status/patches").map(chip)),
    form(
      "Save",
      save,
      name,
      button("Undo load", () => show.send("/patch/undo")),
    ),
  );
}

/** @param {Show} show */
export const play = (show) =>
  box("cards", words(show), looks(show), pointer(show), tempo(show), patches(show));
