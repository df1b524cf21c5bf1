// The bar at the foot of the page: what is asked, or who is being waited for, or how the game ended.

import { confirmButton, foreseenLine, optionButton, refusalButton } from "./answers.js";
import { button, el } from "./dom.js";
import { endingBar } from "./ending.js";
import { historyBar } from "./host.js";
import { inspect } from "./inspect.js";
import { ask } from "./link.js";
import { tileFace } from "./maps.js";
import { piece } from "./pieces.js";
import { revisitBar, stoppedBar } from "./playtest.js";
import { justNow, news, stepBackButton, steppingBar, totalsLine } from "./recap.js";

// Draw it after the rest of the table, since it brings out whatever is on offer and not yet drawn.
export function promptBar(scene) {
  const isPresent = !scene.recalled && !(scene.state.host && scene.modes.history);
  return el("footer.prompt", { "data-stamp": scene.choosing?.decision.stamp, "data-scroll": "prompt" },
    news(scene), isPresent && justNow(scene), scene.recalled ? steppingBar(scene) : contents(scene));
}

function contents(scene) {
  const { state, view, choosing } = scene;
  if (state.host && scene.modes.history) return historyBar(scene);
  if (state.revisit) return revisitBar(scene);
  if (state.stopped) return stoppedBar(scene);
  if (view.result) return endingBar(scene);
  if (state.host?.handover.length) {
    const seat = (n) => el("button.main.handover", { "data-key": `sit ${n}`, onclick: () => ask("sit", { seat: n }) }, `I am ${scene.nameOf(n)}`);
    return el("div.asking", {}, el("h2", {}, "Pass the screen. Everyone else, look away."), state.host.handover.map(seat));
  }
  if (choosing) return decision(scene);
  const names = new Intl.ListFormat("en").format(state.waiting.map((seat) => scene.nameOf(seat)));
  return [
    el("div.asking", {},
      el("h2.waiting", {}, state.halted ? "Play has stopped until the host mends the game." : `Waiting for ${names}…`),
      el("div.aids", {}, stepBackButton(scene))),
    totalsLine(scene, state.totals),
  ];
}

function decision(scene) {
  const { choosing, view, modes } = scene;
  const { several, narrowed, picks, candidates } = choosing;
  const { prompt, secret, picked, refusal } = choosing.decision;
  const missing = (id) => !scene.drawn.has(id) && view.things[id];
  const wanted = candidates.filter((option) => choosing.isPlain(option) || !choosing.isListed(option)).flatMap((option) => option.things);
  const ids = [...new Set([...wanted, ...choosing.twins.keys()].filter(missing))];
  const tray = ids.map((id) => piece(scene, id, { full: true }));
  const onTable = (option) => option.things.some((id) => scene.drawn.has(id));
  // The tray is part of the bar, so its things need no buttons, unless a refusal would then be the only one.
  const canRefuse = refusal || candidates.some((option) => option.done);
  const inTray = (option) => !canRefuse && choosing.isPlain(option) && ids.includes(option.key);
  const listed = candidates.filter((option) => (choosing.isListed(option) && !inTray(option)) || !onTable(option));
  // Buttons for things that lie on the table come in the same order.
  const places = [...scene.drawn];
  if (listed.every((option) => option.done || (choosing.isPlain(option) && scene.drawn.has(option.key)))) {
    listed.sort((one, other) => Boolean(one.done) - Boolean(other.done) || places.indexOf(one.key) - places.indexOf(other.key));
  }
  const unlisted = candidates.filter((option) => !listed.includes(option));
  const guidance = [
    several && `Choose ${several.text}${picked.length ? ` more, after ${picked.join(", ")}` : ""}.`,
    choosing.tapped ? "Tap it again to choose it, or tap another." : !several && unlisted.length && !narrowed.length && howToPick(scene, unlisted),
    secret && "Nobody else sees this choice.",
  ];
  const toggleReading = () => ((modes.reading = !modes.reading), scene.redraw());
  const subject = narrowed.at(-1);
  return [
    el("div.asking", {},
      tileInHand(scene),
      el("div.question", {},
        el("h2", {}, scene.state.controllers.filter((s) => !s.bot).length > 1 && `${scene.nameOf(scene.state.seat)}: `, prompt),
        (several || unlisted.length) && foreseenLine(choosing),
        el("p.dim", {}, modes.reading ? "Clicks only read cards until you turn Read off." : hintText(choosing) || guidance.filter(Boolean).join(" "))),
      totalsLine(scene, scene.state.totals),
      el("div.aids", {},
        picks.length ? button("Clear", () => choosing.clear()) : stepBackButton(scene),
        candidates.some(onTable) && button("Read", toggleReading, { "aria-pressed": `${modes.reading}`, title: "Read a marked thing without choosing it (or right-click it)" }),
        button("Hint", () => choosing.askForHint(), { title: "What the learned bot would do (H)" })),
      el("div.answers", {},
        listed.map((option) => optionButton(choosing, option)),
        several && confirmButton(choosing),
        refusal && !subject && refusalButton(choosing),
        subject && [view.things[subject] && button(`Read ${view.things[subject].label}`, () => inspect(scene, subject)), button("Back", () => choosing.clear())])),
    tray.length && el("div.tray.things", {}, tray),
  ];
}

// The board may have pushed it off the screen.
function tileInHand({ choosing, view }) {
  const tiles = new Set(choosing.candidates.flatMap((option) => option.laying?.tile ?? []));
  const edges = tiles.size === 1 && view.things[[...tiles][0]]?.edges;
  return edges && el("span.in-hand", {}, tileFace(edges));
}

function howToPick({ choosing, view }, options) {
  if (options.every((option) => option.laying)) return "Pick a marked space to try a tile there.";
  if (!options.every((option) => choosing.isPlain(option))) return "Pick a marked thing to see its uses.";
  const spaces = new Set(view.boards.flatMap(({ rows }) => rows?.flat().map((square) => square.tile) ?? []));
  return options.every((option) => spaces.has(option.key)) ? "Pick a dotted space." : "Pick one of the marked things.";
}

function hintText({ hint, hinter, decision }) {
  const labels = hint?.map((key) => decision.options.find((option) => option.key === key).label);
  return hint && `★ Try: ${labels.join(", ") || "none"} (${hinter} bot)`;
}
