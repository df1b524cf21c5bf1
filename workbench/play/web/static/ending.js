// The end of a match: who won and why, the final scores, and the way to another.

import { capital, el } from "./dom.js";
import { ask } from "./link.js";
import { playtestButton } from "./playtest.js";
import { stepBackButton } from "./recap.js";
import { goals, playersOf } from "./standings.js";

const LAST_LINES = 4;

export function ending(scene) {
  const { view, state } = scene;
  const won = (player) => view.result.winners.includes(player.seat);
  const row = (player) =>
    el("tr", { classes: { won: won(player) } },
      el("th", { scope: "row" }, won(player) && "★ ", capital(scene.nameOf(player.seat)), player.seat === state.seat && el("span.dim", {}, " you")),
      el("td", {}, player.numbers.join(" · ")));
  const players = playersOf(view).sort((one, other) => won(other) - won(one));
  return el("section.ending", { "aria-label": "The result" },
    el("h2.result", {}, view.result.text),
    goals(view),
    el("table", { "aria-label": "Final scores" }, players.map(row)),
    view.log.length && el("div", {}, el("h3", {}, "How it ended"), view.log.slice(-LAST_LINES).map((line) => el("p.dim", {}, line))));
}

export function endingBar(scene) {
  const { host } = scene.state;
  const back = el("div.aids", {}, stepBackButton(scene));
  if (!host) return el("div.asking", {}, el("h2.waiting", {}, "The match is over. If the host plays again, this page goes along."), back);
  return el("div.asking", {},
    el("button.main", { type: "button", "data-key": "again", onclick: (event) => event.detail < 2 && ask("again", { stamp: host.stamp }) }, "Play again, same set-up"),
    el("a.plain", { href: `/t/${host.lobby}` }, "New table"), playtestButton(scene), back);
}
