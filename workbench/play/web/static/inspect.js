// Close looks, in a dialog: a card, a zone, a player, a number, the whole log.

import { optionButton } from "./answers.js";
import { button, capital, el, form, closeDialog, openDialog } from "./dom.js";
import { editByHand } from "./edit.js";
import { ask } from "./link.js";
import { belongings, fact, zoneBox } from "./pieces.js";
import { Scene } from "./scene.js";

// The table is sent only what it draws. This has the rest too, and its things are only there to be read.
async function inFull({ state, modes, redraw, recalled }) {
  const reply = await ask("everything", { step: recalled?.key });
  return reply && Object.assign(new Scene(state, null, modes, redraw), { view: reply.view });
}

// What can be done with a thing, for those who have no pointer to rest on it.
function uses({ choosing }, id, parts = []) {
  const options = choosing && !choosing.several ? [id, ...parts.map(([part]) => part)].flatMap((each) => choosing.optionsFor(each)) : [];
  return options.length && el("div.answers", {}, options.map((option) => optionButton(choosing, option, { inDialog: options.length })));
}

const zoneBoxes = (scene, zones) =>
  zones.filter((zone) => zone.things.length).map((zone) => zoneBox(scene, { ...zone, pile: zone.things.every((id) => !id) }, { full: true }));

export async function inspect(brief, id) {
  const scene = await inFull(brief);
  if (!scene) return;
  const { view, state } = scene;
  const player = view.players.find((other) => other.id === id);
  const thing = player ?? (id === "game" ? { ...view, label: state.title, text: state.about } : view.things[id]);
  if (!thing) return;
  const sums = el("div");
  openDialog(player ? scene.nameOf(player.seat) : capital(thing.label),
    thing.text && el("p", {}, thing.text),
    thing.parts && el("ul", {}, thing.parts.map(([, label]) => el("li", {}, label))),
    el("div.facts", {}, (thing.fields ?? []).map((field) => fact(scene, id, field))),
    sums,
    belongings(scene, id),
    el("div.zones", {}, zoneBoxes(scene, thing.zones ?? [])),
    uses(brief, id, thing.parts),
    player && player.seat === state.seat && renaming(state),
    state.host && !view.result && !scene.recalled && button("Change by hand", () => editByHand(scene, id)));
  for (const field of (thing.fields ?? []).filter((field) => field.worked_out && !field.shown)) {
    const reply = await ask("why", { of: id, name: field.name, step: scene.recalled?.key });
    if (reply) sums.append(sum(reply.sum));
  }
}

function renaming(state) {
  const name = el("input", { value: state.controllers[state.seat - 1].name, maxlength: 24, "aria-label": "Your name", placeholder: "Your name" });
  return form(async () => (await ask("rename", { name: name.value })) && closeDialog(), el("div.choices", {}, name, el("button.plain", {}, "Rename")));
}

export async function inspectZone(brief, zone) {
  const scene = await inFull(brief);
  if (!scene) return;
  zone = { ...zone, things: zone.things.map((id) => (scene.view.things[id] ? id : null)) };
  const note = zone.things.some(Boolean) ? zoneBoxes(scene, [zone]) : el("p", {}, zone.things.length ? `${zone.things.length} unseen.` : "Empty.");
  openDialog(capital(zone.label), note);
}

function sum({ subject, value, parts, inner }) {
  const row = (part) => el("tr", {}, el("th", {}, part.amount), el("td", {}, part.source), el("td.dim", {}, part.place));
  return el("div.sum", {}, el("h3", {}, `${subject} = ${value}`), el("table", {}, parts.map(row)), inner.map(sum));
}

export async function explain(holder, field, { recalled }) {
  const reply = await ask("why", { of: holder, name: field.name, step: recalled?.key });
  if (!reply) return;
  const change = (made) => el("li", {}, el("b", {}, `${made.from} → ${made.to}`), made.log.map((line) => el("p.dim", {}, line)));
  openDialog(`${capital(reply.label)}: ${reply.text}`,
    reply.about && el("p", {}, reply.about),
    reply.sum && sum(reply.sum),
    reply.printed && el("p", {}, "This is printed on the card."),
    reply.changes && el("p", {}, reply.changes.length ? "Its latest changes, newest first:" : "It has not changed lately."),
    reply.changes && el("ul.changes", {}, reply.changes.map(change)));
}

export async function showWholeLog() {
  const reply = await ask("log");
  if (!reply) return;
  openDialog("The whole log", el("div.lines", {}, reply.log.map((line) => el("p", {}, line))));
  document.querySelector("dialog .lines > :last-child")?.scrollIntoView();
}

export function showHelp(scene) {
  const rows = [
    ["Click", "Choose a marked thing, or see its uses. On anything else, read it or have the number explained."],
    ["Read, right-click, or R", "Read a marked thing without choosing it."],
    ["← →", "Go through what can be chosen. On a board, ↑ and ↓ work too."],
    ["Enter", "Choose it."],
    ["Look back", "Go through what has happened since your last move. It undoes nothing."],
    ["H", "Ask for a hint, which is marked ★."],
    ["Esc", "Start this choice again."],
  ];
  openDialog(scene.state.title, el("p", {}, scene.state.about),
    el("table", {}, rows.map(([key, meaning]) => el("tr", {}, el("th", {}, key), el("td", {}, meaning)))));
}
