// Connects, and draws each state that the server sends.

import { el, replacePage } from "./dom.js";
import { connect } from "./link.js";
import { drawLobby } from "./lobby.js";
import { drawTable } from "./table.js";

const LOBBY_LINK = "rulewright.lobby";
let pressed = false;
let heldBack = null;
let damage = "";

function notice(text) {
  replacePage(el("main.lobby", {}, el("h1", {}, "Rulewright"), el("p", {}, text), damage && el("pre.fault", {}, damage)));
}

function draw(state) {
  // A button that is swapped for another between press and release never gets its click.
  heldBack = pressed ? state : null;
  if (pressed) return;
  if (state.page === "table") drawTable(state);
  if (state.page === "damaged") damage = state.fault;
  if (state.page === "lobby") {
    localStorage.setItem(LOBBY_LINK, location.pathname);
    drawLobby(state);
  }
}

function release() {
  pressed = false;
  setTimeout(() => heldBack && draw(heldBack));
}

addEventListener("pointerdown", (event) => (pressed = event.button === 0 && !event.target.closest("select")));
for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(name, release);

if (location.pathname !== "/") connect(draw, notice);
else if (localStorage.getItem(LOBBY_LINK)) location.replace(localStorage.getItem(LOBBY_LINK));
else notice("To play, open the link that your host sent you. If you are the host, it is in your terminal.");
