// The backdrop, the effect chain and the transition, each with the inputs of its shader.
import { control } from "./controls.js";
import { box, button, card, live } from "./dom.js";
import { SHAPE } from "./show.js";

/** @import { Param, Show } from "./show.js" */

/** @type {(show: Show, shader: Param) => boolean} */
const isFilled = (show, { address }) => show.text(address) !== "none";

/** @type {(show: Show, shader: Param) => HTMLElement} */
function slot(show, shader) {
  const prefix = shader.address.replace("/shader", "");
  const label = (/** @type {Param} */ { address }) =>
    address.slice(prefix.length + 1).replace(/_/g, " ");
  const step = (/** @type {string} */ name, /** @type {string} */ to) =>
    button(name, () => show.send(`${shader.address}/${to}`));
  const inputs = show.below(prefix).filter((param) => !/^shader($|\/)/.test(label(param)));
  return card(
    prefix.slice(1).replace("fx/", "effect "),
    control(show, shader, "Shader"),
    box("row even", step("Previous", "prev"), step("Next", "next")),
    ...(isFilled(show, shader) ? inputs.map((param) => control(show, param, label(param))) : []),
  );
}

/** @param {Show} show */
export function effects(show) {
  const shaders = (/** @type {string} */ branch) =>
    show.below(branch).filter(({ address }) => address.endsWith("/shader"));
  // Of the chain: all that is in use, and one more.
  const chain = () => {
    const filled = shaders("/fx").map((shader) => isFilled(show, shader));
    return shaders("/fx").slice(0, filled.lastIndexOf(true) + 2);
  };
  const others = () => [...shaders("/backdrop"), ...shaders("/transition")];
  const addresses = [...shaders("/fx"), ...others()].map(({ address }) => address);
  return live(show, "cards", [SHAPE, ...addresses], () =>
    [...chain(), ...others()].map((shader) => slot(show, shader)),
  );
}
