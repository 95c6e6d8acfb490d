// The corner pin: four handles to drag, and arrows that move the chosen one a pixel at a time.
import { pad } from "./controls.js";
import { box, button, clamp, element, onDrag } from "./dom.js";

/** @import { Show } from "./show.js" */

const CORNERS = ["top_left", "top_right", "bottom_right", "bottom_left"];
const ADDRESSES = CORNERS.map((corner) => `/output/corner/${corner}`);
const ARROWS = [
  { key: "ArrowLeft", label: "←", x: -1, y: 0 },
  { key: "ArrowUp", label: "↑", x: 0, y: 1 },
  { key: "ArrowDown", label: "↓", x: 0, y: -1 },
  { key: "ArrowRight", label: "→", x: 1, y: 0 },
];
const FINE_SHARE = 0.1;
const DRAG_SLOP_PX = 3;
const REACH = 0.06; // how far outside the frame a handle is drawn, so that it can be fetched back
const USUAL_OUTPUT = { width: 1920, height: 1080 };

/** @type {(corner: number) => string} */
const nameOf = (corner) => CORNERS[corner].replace("_", " ");

/**
 * The pixels that the corners span.
 * @param {Show} show
 */
function frameSize(show) {
  const output = show.records("/status/displays").find(({ filled }) => filled) ?? USUAL_OUTPUT;
  const [left, top, width, height] = show.values("/output/rect").map(Number);
  return [width || Math.max(output.width - left, 1), height || Math.max(output.height - top, 1)];
}

class Pin {
  #show;
  #chosen = 0;
  #isFine = false;
  /** @type {number[][] | undefined} the corners before a reset, until one is moved */
  #undone;
  #picture = box("quad");
  #handles = CORNERS.map((_, corner) => this.#handle(corner));
  #frame = box("frame", this.#picture, ...this.#handles);
  #readout = element("output", "note");
  #fine = button("Fine drag", () => this.#toggleFine(), "toggle");
  #reset = button("", () => this.#resetOrUndo());

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    const arrows = ARROWS.map((arrow) => pad(arrow.label, () => this.#nudge(arrow), "small"));
    this.element = box(
      "stack",
      box("pin", this.#frame),
      this.#readout,
      box("row even", ...arrows),
      box("row even", this.#fine, this.#reset),
    );
    show.watch(this.element, [...ADDRESSES, "/output/rect", "/status/displays"], () =>
      this.#render(),
    );
  }

  /** @param {number} corner */
  #place(corner) {
    return this.#show.values(ADDRESSES[corner]).map(Number);
  }

  /** @type {(corner: number, ...place: number[]) => void} */
  #move(corner, ...place) {
    const { min, max } = this.#show.params.get(ADDRESSES[corner]) ?? {};
    this.#undone = undefined;
    this.#show.send(ADDRESSES[corner], ...place.map((part) => clamp(part, min, max)));
  }

  /** @param {{x: number, y: number}} arrow */
  #nudge(arrow) {
    const [x, y] = this.#place(this.#chosen);
    const [width, height] = frameSize(this.#show);
    this.#move(this.#chosen, x + arrow.x / width, y + arrow.y / height);
  }

  /**
   * It moves from where it stands, so a touch chooses it and leaves the picture alone.
   * @param {number} corner
   */
  #handle(corner) {
    const choose = () => {
      this.#chosen = corner;
      this.#render();
    };
    const made = element("button", "handle", [], {
      ariaLabel: `${nameOf(corner)} corner`,
      onfocus: choose,
      onkeydown: (event) => {
        const arrow = ARROWS.find(({ key }) => key === event.key);
        if (!arrow) return;
        event.preventDefault();
        this.#nudge(arrow);
      },
    });
    onDrag(made, (down) => {
      choose();
      const [x, y] = this.#place(corner);
      const share = this.#isFine ? FINE_SHARE : 1;
      const { offsetWidth, offsetHeight } = this.#frame;
      let isMoving = false;
      return ({ clientX, clientY }) => {
        const [right, up] = [clientX - down.clientX, down.clientY - clientY];
        isMoving ||= Math.hypot(right, up) > DRAG_SLOP_PX;
        if (isMoving)
          this.#move(corner, x + (share * right) / offsetWidth, y + (share * up) / offsetHeight);
      };
    });
    return made;
  }

  #toggleFine() {
    this.#isFine = !this.#isFine;
    this.#render();
  }

  #resetOrUndo() {
    if (this.#undone) {
      this.#undone.forEach((place, corner) => this.#move(corner, ...place));
    } else {
      this.#undone = CORNERS.map((_, corner) => this.#place(corner));
      this.#show.send("/reset", "/output/corner");
    }
    this.#render();
  }

  #render() {
    const percent = (/** @type {number} */ share) => `${100 * clamp(share, -REACH, 1 + REACH)}%`;
    const points = this.#handles.map((handle, corner) => {
      const [x, y] = this.#place(corner);
      const [left, top] = [percent(x), percent(1 - y)];
      Object.assign(handle.style, { left, top });
      handle.ariaPressed = String(corner === this.#chosen);
      return `${left} ${top}`;
    });
    this.#picture.style.clipPath = `polygon(${points.join()})`;
    const place = this.#place(this.#chosen).map((part) => part.toFixed(4));
    this.#readout.value = `${nameOf(this.#chosen)}: ${place.join(", ")}`;
    this.#fine.ariaPressed = String(this.#isFine);
    this.#reset.textContent = this.#undone ? "Undo reset" : "Reset corners";
  }
}

/** @param {Show} show */
export const pin = (show) => new Pin(show).element;
