// What stays in sight: the picture, the beat, blackout, and anything that needs the operator.
import { toggle } from "./controls.js";
import { box, button, element, live } from "./dom.js";
import { stranger } from "./setup.js";
import { LINK, PICTURE } from "./show.js";

/** @import { Show } from "./show.js" */

const BEATS_IN_BAR = 4;

/** @param {Show} show */
function beatLights(show) {
  const lights = Array.from({ length: BEATS_IN_BAR }, () => element("i"));
  return show.watch(box("beats", ...lights), ["/status/beat"], () => {
    const beat = Math.floor(show.number("/status/beat")) % BEATS_IN_BAR;
    lights.forEach((light, i) => light.classList.toggle("on", i === beat));
  });
}

/** @param {Show} show */
export function header(show) {
  return element("header", "", [
    element("h1", "", ["halation"]),
    beatLights(show),
    live(show, "fps", ["/status/fps"], () => [`${Math.round(show.number("/status/fps"))} fps`]),
    toggle(show, "/master/blackout", "Blackout", "danger"),
  ]);
}

/**
 * Asks for a picture when the last is drawn, so a hidden page or a slow link gets fewer.
 * @param {Show} show
 */
export function preview(show) {
  const canvas = element("canvas", "", [], { role: "img", ariaLabel: "The picture now" });
  const draw = async () => {
    show.askForPicture();
    if (!show.picture) return;
    const bitmap = await createImageBitmap(show.picture);
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
  };
  return box("preview", show.watch(canvas, [PICTURE, LINK], draw));
}

/** @param {Show} show */
function problem(show) {
  const message = show.text("/status/error");
  const source = show.text("/status/error_source");
  const quoted = source ? [element("pre", "", [source])] : [];
  return message
    ? [element("div", "problem", [box("", message), ...quoted], { role: "alert" })]
    : [];
}

/** @param {Show} show */
function learning(show) {
  const target = show.text("/status/learning");
  const cancel = button("Cancel", () => show.send("/learn", ""));
  return target ? [box("item notice", box("", `Move a control for ${target}`), cancel)] : [];
}

/**
 * One stranger at a time. Those that are put off stay in the Setup tab.
 * @param {Show} show
 */
function knocking(show) {
  const putOff = new Set();
  const made = box("stack");
  const update = () => {
    const waiting = show.records("/status/strangers").map(({ address }) => address);
    const address = waiting.find((one) => !putOff.has(one));
    const later = button(
      "Not now",
      () => {
        waiting.forEach((one) => putOff.add(one));
        update();
      },
      "quiet",
    );
    made.replaceChildren(...(address ? [stranger(show, address, later)] : []));
  };
  return show.watch(made, ["/status/strangers"], update);
}

/** What the operator must not overlook. The venue may bring the last two back from another night. */
const SIGNS = [
  { address: "/status/flash_limiting", when: true, text: "Flash limit: softening the picture" },
  { address: "/output/flash_limit", when: false, text: "The flash limit is off" },
  { address: "/output/test_card", when: true, text: "The test card is on" },
];

/** @param {Show} show */
function signs(show) {
  return SIGNS.map(({ address, when, text }) =>
    live(show, "stack", [address], () =>
      Boolean(show.number(address)) === when
        ? [element("div", "sign", [text], { role: "status" })]
        : [],
    ),
  );
}

/** @param {Show} show */
export function alerts(show) {
  return box(
    "alerts",
    ...signs(show),
    live(show, "stack", ["/status/error", "/status/error_source"], () => problem(show)),
    live(show, "stack", ["/status/learning"], () => learning(show)),
    knocking(show),
  );
}
