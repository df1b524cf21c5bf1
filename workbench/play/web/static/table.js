// Lays out the page of a match.

import { board } from "./board.js";
import { Choosing } from "./choosing.js";
import { button, capital, el, replacePage, toast, wipeScreen } from "./dom.js";
import { ending } from "./ending.js";
import { hostNotices, hostTools } from "./host.js";
import { inspect, showHelp, showWholeLog } from "./inspect.js";
import { focusAChoice, listenForKeys } from "./keys.js";
import { learningNotice, showLearning } from "./learning.js";
import { withMotion } from "./motion.js";
import { facts, zoneBox } from "./pieces.js";
import { noteButton, playtestButton } from "./playtest.js";
import { promptBar } from "./prompt.js";
import { Scene } from "./scene.js";
import { effectLine, showRules, standings } from "./standings.js";

const CAPTION_LINES = 3;
const RING_PX = 6;
const modes = { reading: false, zoomed: false, history: false, menu: false };
let state = null;
let choosing = null;
// What the host has done to the match. It stays until it is dismissed, or this seat is asked something else.
let announcement = "";
// By seat, how long its log was at its last decision, and when it was last drawn. Later lines are news.
const linesRead = new Map();
const linesSpoken = new Map();

listenForKeys(() => choosing);

export function drawTable(next) {
  const before = state;
  state = next;
  // Progress comes often, and must not disturb what is being pointed at or read out.
  const rest = (whole) => JSON.stringify({ ...whole, learning: null });
  if (before && rest(before) === rest(state)) return showLearning(state.learning);
  if (before && before.seat !== state.seat) {
    wipeScreen();
    modes.menu = false;
  }
  const fresh = state.decision?.stamp !== choosing?.decision.stamp;
  if (fresh) {
    if (choosing) linesRead.set(before.seat, before.view.lines);
    if (choosing && before.seat === state.seat) announcement = "";
    modes.reading = false;
    choosing = state.decision ? new Choosing(state.decision, redraw) : null;
    choosing?.findTwins(state.view);
  }
  if (before && state.reloads > before.reloads && (!state.host || document.getElementById("dialog").open)) toast("The edited rules are now in force.");
  if (before && state.announced.stamp && state.announced.stamp !== before.announced.stamp) {
    announcement = state.announced.text;
    linesRead.clear();
  }
  // A dialog covers the notice, and the designer may be in another window altogether.
  const trouble = state.host?.trouble;
  if (trouble && trouble !== before?.host.trouble && document.getElementById("dialog").open) toast("Your edit is not in force. Close this to see why.");
  document.title = `${trouble ? "⚠ Edit not in force · " : ""}${choosing ? "▶ " : ""}${state.title}`;
  withMotion(redraw);
  if (fresh && choosing) bringIntoView();
  if (state.view?.result && !before?.view?.result) document.querySelector("main").scrollTo(0, 0);
  speak();
}

// All that is on offer if it fits, and otherwise at least one thing.
function bringIntoView() {
  const main = document.querySelector("main");
  const marked = [...main.querySelectorAll(".offered")];
  const boxes = () => marked.map((element) => (element.closest(".card") ?? element).getBoundingClientRect());
  const frame = main.getBoundingClientRect();
  if (!boxes().some((box) => box.top >= frame.top && box.bottom <= frame.bottom)) marked[0]?.scrollIntoView({ block: "center", inline: "nearest" });
  const above = frame.top + RING_PX - Math.min(...boxes().map((box) => box.top));
  const below = Math.max(...boxes().map((box) => box.bottom)) + RING_PX - frame.bottom;
  if (marked.length && above + below <= 0) main.scrollBy(0, Math.max(0, below) - Math.max(0, above));
  focusAChoice();
}

// For screen readers.
function speak() {
  const added = state.view ? state.view.lines - (linesSpoken.get(state.seat) ?? Infinity) : 0;
  if (state.view) linesSpoken.set(state.seat, state.view.lines);
  const asked = state.host?.handover.length ? "Pass the screen." : state.decision?.prompt;
  const news = added > 0 ? state.view.log.slice(-added) : [];
  document.getElementById("spoken").textContent = [...news, state.view?.result?.text ?? asked].join(" ");
}

function redraw() {
  const scene = new Scene(state, choosing, modes, redraw);
  const notices = state.host && hostNotices(scene);
  if (!state.view) {
    return replacePage(el("main.lobby", {}, el("p", {}, "The table cannot be drawn until the host mends the game."), notices));
  }
  const main = el("main", { "data-scroll": "main" }, scene.view.result && ending(scene), surface(scene));
  const dismiss = () => ((announcement = ""), redraw());
  const announced = announcement && el("section.announcement", { role: "alert" }, announcement, button("OK", dismiss));
  const told = el("div.notices", { "data-scroll": "notices" }, announced, notices);
  replacePage(el("div.room", {}, header(scene), learningNotice(state.learning), told, main, el("div.side", {}, standings(scene), log(scene)), promptBar(scene)));
}

function header(scene) {
  const phases = scene.view.phases.map(capital).join(" › ");
  const watching = !state.seat && !state.host && "Watching";
  return el("header.top", {},
    el("div.heading", {}, el("h1", {}, state.title), el("span.dim", {}, [watching, phases].filter(Boolean).join(" · "))),
    el("nav", { classes: { unfolded: modes.menu } }, state.host && hostTools(scene), playtestButton(scene), button("Help", () => showHelp(scene))),
    noteButton(scene),
    button("Rules", () => showRules(scene)),
    button("Log", showWholeLog),
    button("Menu", () => ((modes.menu = !modes.menu), redraw()), { classes: { menu: true }, "aria-expanded": `${modes.menu}` }));
}

function surface(scene) {
  const { players, boards } = scene.view;
  const own = players.find((player) => player.seat === state.seat);
  const clockwise = own ? [...players.slice(own.seat), ...players.slice(0, own.seat - 1)] : players;
  // A bot that only referees has nothing to show.
  const others = clockwise.filter((player) => !(player.referee && state.controllers[player.seat - 1].bot));
  const hasZones = [scene.view, ...players].some((holder) => holder.zones.length);
  return el("div.surface", { classes: { "with-board": boards.length, "only-numbers": !hasZones && !boards.length && !scene.view.result } },
    others.length && el("div.others", {}, others.map((player) => seat(scene, player))),
    el("div.near", {}, boards.length && el("div.boards", {}, boards.map((drawn, number) => board(scene, drawn, number))), centre(scene), own && seat(scene, own)));
}

function centre(scene) {
  const { fields, zones, players, boards } = scene.view;
  const shared = zones.filter((zone) => zone.shown && (zone.things.length || zone.pile));
  const titleOf = (player, zone) => (player.zones.filter((other) => other.centre).length > 1 ? `${player.label}: ${zone.label}` : player.label);
  // A table with little on it has room to tell what has just happened.
  const isBare = !boards.length && !scene.view.has_detail && !scene.view.result;
  const played = players.flatMap((player) =>
    player.zones.filter((zone) => zone.shown && zone.centre && zone.things.length)
      .map((zone) => zoneBox(scene, zone, { full: !scene.view.has_detail || (zone.detailed && player.seat === state.seat), title: titleOf(player, zone) })));
  const aside = zones.some((zone) => !zone.shown && zone.things.length);
  const parts = [
    !scene.view.result && facts(scene, "game", isBare ? fields : fields.filter((field) => !field.blank)),
    shared.length && el("div.zones", {}, shared.map((zone) => zoneBox(scene, zone, { full: zone.detailed || !boards.length }))),
    played.length && el("div.zones.played", {}, played),
    isBare && el("div.caption", { "aria-hidden": "true" }, scene.view.log.slice(-CAPTION_LINES).map((line) => el("p", {}, line))),
    aside && el("div.aside", {}, button("All piles", () => inspect(scene, "game"))),
  ];
  return parts.some(Boolean) && el("section.centre", { "aria-label": "The table" }, parts);
}

function seat(scene, player) {
  const { name, bot } = state.controllers[player.seat - 1];
  const own = player.seat === state.seat;
  const asked = state.waiting.includes(player.seat);
  const notes = [
    own && "you", name, bot && `${bot} bot`, player.out && "out",
    scene.view.start_player === player.seat && "goes first",
    scene.view.result?.winners.includes(player.seat) && "★ winner",
  ];
  const zones = player.zones.filter((zone) => zone.shown && !zone.centre && zone.things.length);
  const effects = scene.view.lasting.filter((effect) => effect.seat === player.seat);
  return el("section.seat", { "aria-label": player.label, colour: player.colour, classes: { own, asked, out: player.out } },
    el("header", {},
      el("button.who", scene.clickable([player.id], player.label), asked && "▶ ", capital(player.label)),
      el("span.dim", {}, notes.filter(Boolean).join(" · ")),
      !player.referee && facts(scene, player.id, player.fields)),
    effects.length && el("ul.effects", {}, effects.map((effect) => effectLine(effect))),
    zones.length && el("div.zones", {}, zones.map((zone) => zoneBox(scene, zone, { full: own && (zone.detailed || !scene.view.has_detail) }))));
}

function log(scene) {
  const { log: lines, lines: total } = scene.view;
  const line = (text, index) => el("p", { classes: { news: total - lines.length + index >= (linesRead.get(state.seat) ?? Infinity) } }, text);
  // The panel is laid out from its foot, which keeps the newest line in sight.
  return el("aside.log", { "aria-label": "Log", "data-scroll": "log", tabindex: 0, "data-key": "log" },
    el("div.lines", {}, lines.length ? lines.map(line) : el("p", {}, state.about)));
}
