// What has happened since this seat last moved: results that were swept away, and a way to step back through it all.

import { button, capital, el } from "./dom.js";
import { ask } from "./link.js";
import { piece } from "./pieces.js";

// The step that is being looked at, with its view, as long as it is still in this seat's recap.
export function recalled({ seat, recap }, modes) {
  const step = modes.recalled;
  const isCurrent = step?.seat === seat && recap?.steps.some(({ key, lines }) => key === step.key && `${lines}` === `${step.lines}`);
  return (modes.recalled = isCurrent ? step : null);
}

async function recall(scene, step) {
  const reply = step && (await ask("recall", { step: step.key }));
  if (step && !reply) return;
  scene.modes.recalled = step && { ...step, ...reply };
  scene.show();
}

export function stepBackButton(scene) {
  const steps = scene.state.recap?.steps ?? [];
  return steps.length && button("Look back", () => recall(scene, steps.at(-1)), { title: "Go through what has happened since your last move. It undoes nothing." });
}

// For a screen with no room for the log: its lines since this seat's last move, but for those in a result. The newest stay in sight.
export function news({ state, view }) {
  const lines = state.recap?.steps.flatMap((step) => step.lines).filter((line) => view.log.includes(line));
  const told = state.recap?.results.flatMap((result) => result.lines) ?? [];
  const shown = (lines?.length ? lines : view.log.slice(-1)).filter((line) => !told.includes(line));
  return shown.length && el("div.news-in-brief", { "aria-hidden": "true" }, el("p", {}, shown.map((line) => el("span", {}, /[.!?]$/.test(line) ? `${line} ` : `${line}. `))));
}

export function steppingBar(scene) {
  const { steps } = scene.state.recap;
  const { key, lines, totals } = scene.recalled;
  const at = steps.findIndex((step) => step.key === key);
  return [
    el("div.asking.stepping", {},
      el("div.question", {}, el("h2", {}, lines.join(" ")), el("p.dim", {}, `Step ${at + 1} of ${steps.length} since your last move`)),
      el("div.aids", {},
        button("◀ Step back", () => recall(scene, steps[at - 1]), { disabled: !at }),
        button("Step on ▶", () => recall(scene, steps[at + 1])),
        el("button.main", { type: "button", "data-key": "now", onclick: () => recall(scene, null) }, "Back to now"))),
    totalsLine(scene, totals),
  ];
}

// The sign says it without the colour.
function total({ name, has, needs }) {
  return el("span.total", { classes: { met: has >= needs } }, `${has >= needs ? "✓" : "✗"} ${name} ${has} (needs ${needs})`);
}

// Those of the seat, and of anyone whose things it may change.
export function totalsLine(scene, totals) {
  const players = scene.view.players.filter((player) => totals?.[player.id]);
  const touches = (player) => player.zones.some((zone) => zone.things.some((id) => id && scene.isOffered(id)));
  const shown = players.filter((player) => player.seat === scene.state.seat || !scene.choosing || touches(player));
  return shown.length && el("div.totals", {}, shown.map((player) =>
    el("span", {}, scene.view.players.length > 1 && el("span.dim", {}, `${player.label} `), totals[player.id].map(total))));
}

export function justNow(scene) {
  const { results = [], gained = [], steps } = scene.state.recap ?? {};
  const result = ({ step, zones, things, lines, totals }) => {
    // Its pieces are only pictures, and share no id with those on the table.
    const still = Object.assign(Object.create(scene), {
      view: { ...scene.view, things, players: [] },
      choosing: null,
      clickable: ([id], label) => ({ type: "button", "aria-label": label, title: label, tabindex: -1, ...still.marked(id) }),
    });
    const zone = ({ owner, label, things: ids }) =>
      el("span.swept", {}, el("span.things", {}, ids.filter(Boolean).map((id) => piece(still, id))), el("small", {}, (scene.view.players.length > 1 && owner) || capital(label)));
    return el("div.outcome", { title: "See the table as it was", onclick: () => recall(scene, steps.find(({ key }) => key === step)) },
      zones.map(zone), el("div", {}, totals.length && el("div.totals", {}, totals.map(total)), lines.map((line) => el("p", {}, line))));
  };
  // The seat's own lead, and then the newest.
  const ordered = results.toReversed().toSorted((one, other) => other.own - one.own);
  return (results.length || gained.length) && el("section.just-now", { "aria-label": "Just now", "data-scroll": "just now" },
    gained.map((line) => el("p.gained", {}, line)), ordered.map(result));
}
