// The venue: which display the picture fills, where it lies there, and how bright it may get.
import { fader, labelled, toggle } from "./controls.js";
import { box, button, card, element, lit, live, note } from "./dom.js";
import { pin } from "./pin.js";

/** @import { Show } from "./show.js" */

const DISPLAY = "/output/display";
const RECT = "/output/rect";
const RECT_PARTS = ["Left", "Top", "Width", "Height"];
const TURNS = [0, 90, 180, 270];

/** @param {Show} show */
function displays(show) {
  const chosen = show.text(DISPLAY).trim().toLowerCase();
  /** @type {(label: string, choice: string, isLit: boolean) => HTMLElement} */
  const choice = (label, choice, isLit) =>
    Object.assign(
      button(label, () => show.send(DISPLAY, choice)),
      { ariaPressed: String(isLit) },
    );
  const connected = show.records("/status/displays");
  const meant = show.text("/status/display").toLowerCase();
  const current = connected.find(({ name, number }) =>
    meant && chosen
      ? name.toLowerCase() === meant
      : [name.toLowerCase(), `${number}`].includes(chosen),
  );
  return [
    choice("Where the window is", "", !chosen),
    ...connected.map((display) => {
      const { number, name, width, height } = display;
      return choice(`${number} · ${name} · ${width}×${height}`, name, display === current);
    }),
    ...(chosen && !current ? [note(`${show.text(DISPLAY)} is not connected.`)] : []),
  ];
}

/** @type {(show: Show, degrees: number) => HTMLElement} */
function turn(show, degrees) {
  const made = button(`${degrees}°`, () => show.send("/output/rotate", degrees));
  const isLit = () => Math.round(show.number("/output/rotate") / 90) * 90 === degrees;
  return lit(show, made, ["/output/rotate"], isLit);
}

/** @type {(show: Show, label: string, index: number) => HTMLElement} */
function rectPart(show, label, index) {
  const input = element("input", "", [], { type: "number", min: "0", inputMode: "numeric" });
  const refresh = () => (input.value = String(show.values(RECT)[index]));
  input.ariaLabel = label;
  input.onblur = refresh;
  input.onchange = () =>
    show.send(RECT, ...show.values(RECT).map((old, i) => (i === index ? +input.value : old)));
  return labelled(
    label,
    show.watch(input, [RECT], () => input.matches(":focus") || refresh()),
  );
}

/** @param {Show} show */
function limitNote(show) {
  return show.number("/output/flash_limit")
    ? note("Softens the picture above three flashes a second.")
    : box("problem", "The flash limit is off. Strobes can cause seizures.");
}

/** @param {Show} show */
export function output(show) {
  return box(
    "cards",
    card("Corner pin", pin(show), toggle(show, "/output/test_card", "Test card")),
    card(
      "Display",
      live(show, "stack", [DISPLAY, "/status/display", "/status/displays"], () => displays(show)),
      toggle(show, "/output/fullscreen", "Fullscreen"),
    ),
    card(
      "Orientation",
      box("row even", ...TURNS.map((degrees) => turn(show, degrees))),
      box(
        "row even",
        toggle(show, "/output/flip_x", "Flip ↔"),
        toggle(show, "/output/flip_y", "Flip ↕"),
      ),
    ),
    card(
      "Rectangle",
      box("pairs", ...RECT_PARTS.map((label, index) => rectPart(show, label, index))),
      note("In pixels, for an LED wall. A width or height of 0 takes the rest."),
      button("Whole output", () => show.send(RECT, 0, 0, 0, 0)),
    ),
    card(
      "Safety",
      fader(show, "/output/brightness", "Brightness cap"),
      toggle(show, "/output/flash_limit", "Flash limit"),
      live(show, "stack", ["/output/flash_limit"], () => [limitNote(show)]),
    ),
  );
}
