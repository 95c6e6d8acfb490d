// Puts the page together once the show has described itself.
import { box, button, element } from "./dom.js";
import { effects } from "./effects.js";
import { output } from "./output.js";
import { deck, play } from "./play.js";
import { setup } from "./setup.js";
import { LINK, Show } from "./show.js";
import { alerts, header, preview } from "./stage.js";
import { tune } from "./tune.js";

const TABS = { play, fx: effects, tune, output, setup };

/** @param {HTMLElement} scroller */
function tabBar(scroller) {
  const choose = (/** @type {string} */ name) => {
    document.body.dataset.tab = name;
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    for (const part of [scroller, ...scroller.children]) part.scrollTop = 0;
  };
  const tabs = Object.keys(TABS).map((name) => button(name, () => choose(name)));
  choose("play");
  return element("nav", "", tabs);
}

/** @param {Show} show */
function page(show) {
  const panels = Object.entries(TABS).map(([name, make]) => box(`panel ${name}`, make(show)));
  const main = element("main", "", [deck(show), ...panels]);
  return box("page", header(show), preview(show), alerts(show), main, tabBar(main));
}

const show = new Show();
show.watch(document.body, [LINK], () => {
  document.body.dataset.link = show.isLinked ? "up" : "down";
  if (show.isLinked && !document.querySelector(".page")) document.body.append(page(show));
});
