// What stays on view however the table is scrolled: how near each side is to a win, every seat's key numbers, and what is in force.

import { button, capital, el, openDialog } from "./dom.js";
import { inspect } from "./inspect.js";
import { ask } from "./link.js";

const counted = (count, noun) => count && `${count} ${noun}${count === 1 ? "" : "s"}`;

export const playersOf = (view) => view.players.filter((player) => !player.referee);

export function standings(scene) {
  const { view, state } = scene;
  const summary = [counted(state.house_rules.length, "house rule"), counted(state.options.length, "changed option"), counted(view.lasting.length, "lasting effect")];
  return el("aside.standings", { "aria-label": "Standings" },
    goals(view),
    el("ul.seats", {}, playersOf(view).map((player) => seatLine(scene, player))),
    summary.some(Boolean) && [
      el("div.in-force", { "data-scroll": "in force" }, inForce(scene)),
      button(`In force: ${summary.filter(Boolean).join(", ")}`, () => openDialog("In force", el("div.in-force", {}, inForce(scene))), { classes: { "in-brief": true } }),
    ]);
}

export const goals = (view) => view.goals.length && el("ul.goals", {}, view.goals.map((goal) => el("li", {}, goal)));

function seatLine(scene, player) {
  const asked = scene.state.waiting.includes(player.seat);
  const own = player.seat === scene.state.seat;
  const numbers = player.out && !player.numbers.length ? ["out"] : player.numbers;
  return el("li", { classes: { asked, out: player.out, mine: own } },
    el("button.whose", { type: "button", colour: player.colour, "data-key": `standing ${player.seat}`, title: scene.nameOf(player.seat), onclick: () => inspect(scene, player.id) },
      asked && "▶ ", capital(player.label), own && " (you)"),
    numbers.map((number) => [" ", el("span.number", {}, number)]));
}

export function effectLine(effect, whose) {
  return el("li", {}, whose && el("b", {}, `${whose}: `), capital(effect.text), " ", el("span.dim", {}, `(${[effect.source, effect.ends].filter(Boolean).join(", ")})`));
}

function inForce(scene) {
  const { view, state } = scene;
  const variation = ({ title, text }) => el("li", {}, el("b", {}, title), " ", el("span.dim", {}, text));
  const section = (title, items) => items.length && el("section", {}, el("h3", {}, title), el("ul", {}, items));
  return [
    section("Lasting effects", view.lasting.map((effect) => effectLine(effect, effect.seat && view.players[effect.seat - 1].label))),
    section("House rules", state.house_rules.map(variation)),
    section("Changed options", state.options.map(variation)),
  ];
}

export async function showRules(scene) {
  const reply = await ask("rules");
  if (!reply) return;
  openDialog(`${scene.state.title}: the rules in brief`,
    [scene.state.about, ...reply.summary].map((paragraph) => el("p", {}, paragraph)),
    goals(scene.view), el("div.in-force", {}, inForce(scene)));
}
