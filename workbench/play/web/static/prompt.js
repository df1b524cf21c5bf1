// The bar at the foot of the page: what is asked, or who is being waited for, or how the game ended.

import { button, capital, el } from "./dom.js";
import { endingBar } from "./ending.js";
import { historyBar } from "./host.js";
import { ask } from "./link.js";
import { piece } from "./pieces.js";

const RECENT_LINES = 3;

// Draw it after the rest of the table, since it brings out whatever is on offer and not yet drawn.
export function promptBar(scene) {
  const recent = scene.view.log.slice(-RECENT_LINES).map((line) => el("p", {}, line));
  return el("footer.prompt", { "data-stamp": scene.choosing?.decision.stamp, "data-scroll": "prompt" },
    el("div.recent", { "aria-hidden": "true" }, recent), contents(scene));
}

function contents(scene) {
  const { state, view, choosing } = scene;
  if (state.host && scene.modes.history) return historyBar(scene);
  if (view.result) return endingBar(scene);
  if (state.host?.handover.length) {
    const seat = (n) => el("button.main.handover", { "data-key": `sit ${n}`, onclick: () => ask("sit", { seat: n }) }, `I am ${scene.nameOf(n)}`);
    return el("div.asking", {}, el("h2", {}, "Pass the screen. Everyone else, look away."), state.host.handover.map(seat));
  }
  if (choosing) return decision(scene);
  const names = new Intl.ListFormat("en").format(state.waiting.map((seat) => scene.nameOf(seat)));
  return el("div.asking", {}, el("h2.waiting", {}, state.halted ? "Play has stopped until the host mends the game." : `Waiting for ${names}…`));
}

function decision(scene) {
  const { choosing, view, modes } = scene;
  const { prompt, several, secret, picked } = choosing.decision;
  const missing = (id) => !scene.drawn.has(id) && view.things[id];
  const wanted = choosing.candidates.filter((option) => !choosing.isListed(option)).flatMap((option) => option.things);
  const ids = [...new Set([...wanted, ...choosing.twins.keys()].filter(missing))];
  const tray = ids.map((id) => piece(scene, id, { full: true }));
  const onTable = (option) => option.things.some((id) => scene.drawn.has(id));
  const listed = choosing.candidates.filter((option) => choosing.isListed(option) || !onTable(option));
  const guidance = [
    several && `Choose ${several.text}${picked.length ? ` more, after ${picked.join(", ")}` : ""}.`,
    !several && listed.length < choosing.candidates.length && "Pick one of the marked things.",
    secret && "Nobody else sees this choice.",
  ];
  const toggleReading = () => ((modes.reading = !modes.reading), scene.redraw());
  return [
    el("div.asking", {},
      el("div.question", {},
        el("h2", {}, scene.state.controllers.filter((s) => !s.bot).length > 1 && `${scene.nameOf(scene.state.seat)}: `, prompt),
        el("p.dim", {}, modes.reading ? "Clicks only read cards until you turn Read off." : hintText(choosing) || guidance.filter(Boolean).join(" "))),
      el("div.aids", {},
        choosing.candidates.some(onTable) && button("Read", toggleReading, { "aria-pressed": `${modes.reading}`, title: "Read a marked thing without choosing it (or right-click it)" }),
        button("Hint", () => choosing.askForHint(), { title: "What the learned bot would do (H)" })),
      el("div.answers", {},
        listed.map((option) => optionButton(choosing, option)),
        (choosing.narrowed.length || choosing.picks.length) && button(several ? "Clear" : "Back", () => choosing.clear()),
        several && confirmButton(choosing))),
    tray.length && el("div.tray.things", {}, tray),
  ];
}

function hintText({ hint, hinter, decision }) {
  const labels = hint?.map((key) => decision.options.find((option) => option.key === key).label);
  return hint && `★ Try: ${labels.join(", ") || "none"} (${hinter} bot)`;
}

function optionButton(choosing, option) {
  const times = choosing.timesPicked(option);
  return el("button.answer", {
    type: "button",
    "data-key": `option ${option.key}`,
    "aria-pressed": choosing.decision.several && `${times > 0}`,
    classes: { quiet: option.done, chosen: times, hinted: choosing.hinted.includes(option) },
    onclick: (event) => choosing.clickOption(option, event),
  }, capital(option.label), times > 1 && ` ×${times}`);
}

function confirmButton(choosing) {
  const count = choosing.picks.length;
  return el("button.answer.confirm", {
    type: "button",
    "data-key": "confirm",
    disabled: !choosing.isComplete,
    classes: { hinted: choosing.hint?.length === count && !choosing.hinted.length },
    onclick: (event) => choosing.confirm(event),
  }, count || !choosing.isComplete ? `Confirm ${count}` : "Choose none");
}
