// Draws hexes, laid tiles and boards of links, and lets a tile be tried on a space before it is laid.

import { button, el } from "./dom.js";

const HEX_HEIGHT = 2 / Math.sqrt(3);
const WIDEST_WITHOUT_ZOOM = 7;
// For each decision, how many times the tile that is being tried has been turned on.
const timesTurned = new WeakMap();

function sized(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

// Clockwise from straight up, in degrees, to the middle of a side.
const bearing = (side, sides) => (sides === 6 ? 30 + 60 * side : 90 * side);

export function tileFace(edges, turns = 0) {
  const facing = (side) => ({ bearing: `${bearing(side + turns, edges.length)}deg` });
  return el("span.tile-face", { "aria-hidden": "true", classes: { hex: edges.length === 6 } },
    edges.map(({ colour }, side) => sized(el("span.wedge", { colour }), facing(side))),
    edges.map(({ colour, mark }, side) => sized(el("span.edge-mark", { colour }, mark), facing(side))));
}

// The options that lay a tile, once the clicks so far have settled which tile and where.
function ways(choosing) {
  const options = choosing?.narrowed.length ? choosing.candidates : [];
  const [first] = options;
  const isSettled = options.every(({ laying }) => laying && laying.tile === first.laying.tile && laying.space === first.laying.space);
  return first && isSettled && choosing.narrowed.includes(first.laying.space) ? options : [];
}

function tried(choosing) {
  const options = ways(choosing);
  const hinted = Math.max(0, options.findIndex((option) => choosing.hinted.includes(option)));
  return options.length ? options[(hinted + (timesTurned.get(choosing) ?? 0)) % options.length] : null;
}

// A click on a space only ever tries the tile there, and takes the place of any earlier one.
function tryOn(scene, space) {
  const { choosing } = scene;
  const spaces = choosing.decision.options.map((option) => option.laying?.space);
  timesTurned.delete(choosing);
  choosing.narrowed = [...choosing.narrowed.filter((id) => !spaces.includes(id)), space];
  scene.redraw();
}

function canTry({ choosing }, space) {
  const spaces = new Set(choosing?.decision.options.map((option) => option.laying?.space));
  const others = choosing?.narrowed.filter((id) => !spaces.has(id));
  return spaces.has(space) && !choosing.decision.several &&
    choosing.decision.options.some((option) => option.laying?.space === space && others.every((id) => choosing.isAbout(option, id)));
}

function pieceOn(scene, spot, occupant, index, token) {
  const edges = spot.laid?.edges ?? [];
  // A piece that has a word in common with some edges stands on the middle one of them.
  const words = scene.view.things[occupant[0]]?.words ?? [];
  const own = edges.map((edge) => words.includes(edge.value));
  const flanked = (side) => own[side] * (1 + own.at(side - 1) + own[(side + 1) % own.length]);
  const side = own.includes(true) ? [...own.keys()].reduce((best, next) => (flanked(next) > flanked(best) ? next : best)) : -1;
  const crowd = spot.on.length;
  const away = side >= 0 || crowd > 1 ? 0.28 : 0;
  // Its colour and icon would be lost on an edge that has the same.
  return sized(el("span.stand", { classes: { small: away } }, token(scene, occupant, side >= 0)),
    { bearing: `${side >= 0 ? bearing(side, edges.length) : 270 + (360 * index) / crowd}deg`, away });
}

function space(scene, spot, shape, token) {
  if (!spot.tile) return el("span.spot", {}, el("span.ground.wall"));
  const { laid, on } = spot;
  const { things } = scene.view;
  const thing = things[spot.tile] ?? { label: spot.name };
  const ids = [spot.tile, laid?.id, ...on.map(([id]) => id)].filter(Boolean);
  const tile = laid && [laid.label, laid.edges.map((edge) => edge.label).join(" ")].filter(Boolean).join(": ");
  const facts = (thing.fields ?? []).filter((field) => field.shown && !field.blank)
    .map((field) => (field.value === true ? field.label : `${field.label} ${field.text}`));
  const attributes = scene.clickable(ids, [thing.label, tile, ...facts, ...on.map(([, , name]) => name)].filter(Boolean).join(", "), ids[1] ?? spot.tile);
  const trial = tried(scene.choosing);
  const ghost = trial?.laying.space === spot.tile && things[trial.laying.tile]?.edges;
  if (canTry(scene, spot.tile) && !scene.modes.reading) {
    attributes.classes.offered = true;
    attributes.onclick = (event) => (ghost ? turnOrLay(scene, event) : tryOn(scene, spot.tile));
  }
  const look = laid ? things[laid.id] ?? {} : thing;
  const plainSign = laid ? laid.symbol || (laid.edges.length ? "" : laid.label) : look.colour || spot.symbol === "." ? "" : spot.symbol;
  const sign = look.icon ?? plainSign;
  const isNamed = shape === "links" || (!laid && !ghost);
  return el("button.spot", { ...attributes, tabindex: on.length || laid || attributes.classes.offered ? 0 : -1 },
    el("span.ground", { colour: look.colour, classes: { tinted: look.colour, bare: !laid && !spot.symbol && shape !== "links" } },
      ghost ? tileFace(ghost, trial.laying.turns) : laid?.edges.length && tileFace(laid.edges)),
    sign && el("span.sign", { classes: { long: [...sign].length > 2, laid: laid?.edges.length } }, sign),
    isNamed && el("span.spot-name", {}, spot.name, shape === "links" && facts.map((fact) => el("i", {}, fact))),
    on.map((occupant, index) => pieceOn(scene, spot, occupant, index, token)));
}

function turnOrLay(scene, event) {
  const { choosing } = scene;
  if (ways(choosing).length === 1) return choosing.answer([tried(choosing)], event);
  timesTurned.set(choosing, (timesTurned.get(choosing) ?? 0) + 1);
  scene.redraw();
}

function trialButtons(scene) {
  const { choosing } = scene;
  const trial = tried(choosing);
  return trial && [
    ways(choosing).length > 1 && button("↻ Turn", (event) => turnOrLay(scene, event)),
    button("✓ Lay it", (event) => choosing.answer([trial], event), { title: trial.label, classes: { lay: true } }),
  ];
}

export function map(scene, { label, shape, spots, links, has_edges }, number, token) {
  const tall = shape === "hex" ? HEX_HEIGHT : 1;
  const margin = shape === "links" ? 0.3 : 0;
  const [xs, ys] = [spots.map((spot) => spot.x), spots.map((spot) => spot.y)];
  const [left, top] = [Math.min(...xs) - 0.5 - margin, Math.min(...ys) - tall / 2];
  const [wide, high] = [Math.max(...xs) + 0.5 + margin - left, Math.max(...ys) + tall / 2 + margin - top];
  const placed = (element, { x, y }) => sized(element, { x: x - left, y: y - top });
  const link = ([one, other]) => sized(placed(el("span.link"), one),
    { length: Math.hypot(other.x - one.x, other.y - one.y), bearing: `${Math.atan2(other.y - one.y, other.x - one.x)}rad` });
  const inReadingOrder = spots.toSorted((one, other) => one.y - other.y || one.x - other.x);
  const area = sized(el(`div.map.${shape}-map`, { role: "group", "aria-label": label },
    links.map((ends) => link(ends.map((end) => spots[end]))),
    inReadingOrder.map((spot) => placed(space(scene, spot, shape, token), spot))), { wide, high, tall });
  const { modes } = scene;
  const zoom = () => ((modes.zoomed = !modes.zoomed), scene.redraw());
  return el("section.board", { classes: { zoomed: modes.zoomed } },
    el("div.frame", { "data-scroll": `board ${number}` }, area),
    has_edges && el("div.trial", {}, spots.some((spot) => spot.tile === tried(scene.choosing)?.laying.space) && trialButtons(scene)),
    wide > WIDEST_WITHOUT_ZOOM && el("div.zoom", {}, button("Zoom", zoom, { "aria-pressed": `${modes.zoomed}` })));
}
