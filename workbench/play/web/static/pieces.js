// Draws components, zones and fields.

import { capital, el, spaced } from "./dom.js";
import { explain, inspectZone } from "./inspect.js";
import { tileFace } from "./maps.js";

// The cells of a three by three grid that hold a pip.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const MOST_BACKS = 15;
const LONG_TEXT = 70;

function dieFace(face) {
  if (!PIPS[face]) return el("b", {}, face);
  return el("span.pips", {}, Array.from({ length: 9 }, (_, cell) => el(PIPS[face].includes(cell) ? "i.pip" : "i")));
}

function die(scene, id, thing) {
  // The letter tells dice apart without their colour.
  const mark = thing.icon ?? thing.label.slice(thing.marks?.join(" ").length).trim().charAt(0).toUpperCase();
  return el("button.die.piece", { ...scene.clickable([id], thing.label), colour: thing.colour, "data-face": thing.face },
    thing.face && dieFace(thing.face), el(thing.face ? "small" : "span.mark", {}, mark));
}

function indexCard(scene, id, thing) {
  return el("button.index.piece", { ...scene.clickable([id], thing.label), colour: thing.colour },
    el("span.corner", {}, thing.face, thing.icon && el("span", {}, thing.icon)),
    el("span.middle", {}, thing.icon ?? thing.face));
}

function card(scene, id, thing, { full, copies = 1 }) {
  const parts = thing.parts ?? [];
  const open = full || scene.isOffered(id) || parts.some(([part]) => scene.isOffered(part));
  const facts = (thing.fields ?? []).filter((field) => field.shown && !field.blank);
  const words = [thing.text, ...parts.map(([, label]) => label)].filter(Boolean);
  const face = el("button.face", scene.clickable([id], [thing.label, ...(open ? words : [])].join(". ")),
    el("span.name", {}, thing.icon && el("span.icon", {}, thing.icon), capital(thing.label), copies > 1 && ` ×${copies}`),
    thing.edges && tileFace(thing.edges), open && thing.text && el("span.text", { classes: { long: thing.text.length > LONG_TEXT } }, thing.text));
  const part = ([partId, label]) =>
    scene.isOffered(partId) ? el("button.part", scene.clickable([partId], label, id), label) : el("span.part", {}, label);
  const held = (thing.zones ?? []).filter((zone) => zone.shown).flatMap((zone) => pieces(scene, zone, false));
  return el("div.card.piece", { colour: thing.colour, classes: { open: (open && words.length) || (full && facts.length > 1) }, "data-moves": id },
    face, open && parts.map(part), scene.isOffered(id) && belongings(scene, id),
    (facts.length || held.length) && el("div.on-card", {}, facts.map((field) => fact(scene, id, field)), held),
    pointers(scene, id));
}

// The cards that come with this one, under their kinds.
export function belongings(scene, id) {
  const kinds = Map.groupBy(scene.view.belongings[id] ?? [], (card) => card.kind);
  const line = ({ name, text }) => el("p", {}, el("b", {}, name), " ", text);
  return kinds.size && el("div.belongings", {}, [...kinds].map(([kind, cards]) => [el("h4", {}, kind), cards.map(line)]));
}

// Names each player who has this card in a field.
function pointers(scene, id) {
  const tags = scene.view.players.flatMap((player) =>
    player.fields.filter((field) => field.value === id).map((field) => el("span.tag", {}, `${player.label}: ${field.label}`)));
  return tags.length && el("div.pointers", {}, tags);
}

export function piece(scene, id, manner = {}) {
  const thing = scene.view.things[id];
  return ({ die, index: indexCard }[thing.shape] ?? card)(scene, id, thing, manner);
}

function back(zone) {
  return el(zone.back.die ? "span.die.piece" : "span.back.piece", { colour: zone.back.colour, role: "img", "aria-label": "hidden" },
    zone.back.die && "?");
}

export function pieces(scene, zone, full) {
  const hidden = zone.things.filter((id) => !id).length;
  const stacks = new Map();
  for (const id of zone.things.filter(Boolean)) {
    const thing = scene.view.things[id];
    const key = thing.shape || scene.isOffered(id) ? id : JSON.stringify(thing);
    stacks.set(key, [...(stacks.get(key) ?? []), id]);
  }
  return [
    ...[...stacks.values()].map((ids) => piece(scene, ids[0], { full, copies: ids.length })),
    hidden && el("span.backs", {}, Array.from({ length: Math.min(hidden, MOST_BACKS) }, () => back(zone))),
  ];
}

function pile(scene, zone) {
  const top = scene.view.things[zone.things[0]];
  const label = `${zone.label}: ${zone.things.length}`;
  return el("button.pile.piece", {
    type: "button", "aria-label": label, "data-key": label, colour: top ? top.colour : zone.back.colour,
    classes: { back: zone.things.length && !top, empty: !zone.things.length }, onclick: () => inspectZone(scene, zone),
  }, el("b", {}, `${zone.things.length}`));
}

export function zoneBox(scene, zone, { full, title = zone.label }) {
  const count = !zone.pile && zone.things.length > 3 && el("span.dim", {}, ` ${zone.things.length}`);
  return el("section.zone", { "aria-label": title }, el("h3", {}, title, count),
    el("div.things", {}, zone.pile ? pile(scene, zone) : pieces(scene, zone, full)));
}

export function fact(scene, holder, field) {
  const cell = ({ word, value, colour, icon }) => el("span.cell", { colour }, `${value === true ? "" : value} ${icon || spaced(word)}`);
  const value = field.cells?.map(cell) ?? (field.die ? el("span.die", {}, dieFace(field.text)) : el("b", {}, field.text));
  return el("button.fact", {
    type: "button", "data-key": `${holder}.${field.name}`, "aria-label": `${field.label}: ${field.text}`,
    title: "Explain this", onclick: () => explain(holder, field, scene),
  }, field.icon && el("span.icon", {}, field.icon), !field.die && el("span.label", {}, field.label), field.value !== true && value);
}

export function facts(scene, holder, fields) {
  return fields.length && el("div.facts", {}, fields.map((field) => fact(scene, holder, field)));
}
