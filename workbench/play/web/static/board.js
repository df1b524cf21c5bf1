// Draws a grid board, with whatever stands on it.

import { button, el } from "./dom.js";
import { map } from "./maps.js";

const WIDEST_WITHOUT_ZOOM = 10;

function columnLetters(index) {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(97 + (index % 26));
}

function token(scene, [id, symbol], isPlain = false) {
  const { things, players } = scene.view;
  const thing = (!isPlain && (things[id] ?? players.find((player) => player.id === id))) || {};
  const own = players[scene.state.seat - 1];
  const mine = own && id && (own.id === id || own.zones.some((zone) => zone.things.includes(id)));
  return el("span.token", { colour: thing.colour, "data-moves": id && `on board ${id}`, classes: { pictured: thing.icon, mine } },
    thing.icon || symbol);
}

function square(scene, { tile, symbol, on }) {
  if (!tile) return el(symbol.trim() ? "span.wall" : "span");
  const thing = scene.view.things[tile] ?? { label: tile };
  const ids = on.map(([id]) => id).filter(Boolean);
  const label = [thing.label, ...on.map(([, , name]) => name)].join(", ");
  const attributes = scene.clickable([tile, ...ids], label, ids[0] ?? tile);
  // A game that gives its tiles no look keeps the signs of its drawing.
  const sign = thing.icon ?? (thing.colour || symbol === "." ? "" : symbol);
  const reachable = on.length || attributes.classes.offered;
  return el("button.square", { ...attributes, colour: thing.colour, tabindex: reachable ? 0 : -1, "data-tinted": Boolean(thing.colour) },
    on.length ? token(scene, on[0]) : el("span.sign", {}, sign), on.length > 1 && el("small", {}, `+${on.length - 1}`));
}

// What each sign on the board stands for, where it has a name of its own that all its bearers share.
function key({ view }, rows) {
  const signs = rows.flat().filter(({ tile }) => tile).flatMap(({ tile, on }) => [
    [view.things[tile]?.icon, view.things[tile]?.label, tile],
    ...on.map(([id, symbol, label]) => [view.things[id]?.icon || symbol, label]),
  ]);
  const named = [...Map.groupBy(signs, ([sign]) => sign)].filter(([sign, all]) => sign && all.every(([, label, tile]) => label === all[0][1] && label !== tile && label !== sign));
  return named.length && el("p.key.dim", {}, named.map(([sign, [[, label]]]) => el("span", {}, el("b", {}, sign), ` ${label}`)));
}

export function board(scene, drawn, number) {
  if (drawn.spots) return drawn.spots.length && map(scene, drawn, number, token);
  const { label, rows } = drawn;
  const columns = Math.max(...rows.map((row) => row.length));
  const across = Array.from({ length: columns }, (_, index) => index);
  const grid = el("div.grid", { role: "group", "aria-label": label },
    el("span"), across.map((index) => el("span.rule", {}, columnLetters(index))),
    rows.map((row, index) => [
      el("span.rule", {}, `${index + 1}`),
      across.map((column) => (row[column] ? square(scene, row[column]) : el("span"))),
    ]));
  grid.style.setProperty("--columns", columns);
  grid.style.setProperty("--rows", rows.length);
  const { modes } = scene;
  const zoom = () => ((modes.zoomed = !modes.zoomed), scene.redraw());
  return el("section.board", { classes: { zoomed: modes.zoomed } },
    el("div.frame", { "data-scroll": `board ${number}` }, grid),
    el("div.foot", {}, key(scene, rows),
      columns > WIDEST_WITHOUT_ZOOM && el("div.zoom", {}, button("Zoom", zoom, { "aria-pressed": `${modes.zoomed}` }))));
}
