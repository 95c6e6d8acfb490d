// The /mod slots that move one parameter.
import { control } from "./controls.js";
import { box, button, live, note } from "./dom.js";

/** @import { Show } from "./show.js" */

/** @param {Show} show */
export const targetAddresses = (show) =>
  show
    .below("/mod")
    .map(({ address }) => address)
    .filter((address) => address.endsWith("/target"));

/**
 * The branches, such as "/mod/3", of the slots aimed at `address`; with "", of the free ones.
 * @type {(show: Show, address: string) => string[]}
 */
export const slotsOn = (show, address) =>
  targetAddresses(show)
    .filter((target) => show.text(target).toLowerCase() === address)
    .map((target) => target.slice(0, -"/target".length));

/** @type {(show: Show, slot: string) => HTMLElement} */
function slotEditor(show, slot) {
  const controls = show
    .below(slot)
    .filter(({ address }) => address !== `${slot}/target`)
    .map((param) => control(show, param, param.address.slice(slot.length + 1)));
  return box(
    "slot",
    ...controls,
    button(`Remove ${slot}`, () => show.send("/reset", slot)),
  );
}

/** @type {(show: Show, address: string) => HTMLElement} */
export function modulation(show, address) {
  return live(show, "stack", targetAddresses(show), () => {
    const [free] = slotsOn(show, "");
    const add = () => show.send(`${free}/target`, address);
    return [
      ...slotsOn(show, address).map((slot) => slotEditor(show, slot)),
      free ? button("Modulate", add) : note("Every modulation slot is in use."),
    ];
  });
}
