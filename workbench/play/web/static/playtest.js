// Notes during a playtest, the way to its report, and the bar of a position that the report links to.

import { button, capital, closeDialog, el, form, openDialog, select, toast } from "./dom.js";
import { ask } from "./link.js";
import { stepBackButton } from "./recap.js";

// A note that was closed without being kept, and the seat that was writing it.
let draft = { seat: null, text: "" };

export function noteButton({ state }) {
  return !state.revisit && button("Note", () => writeNote(state.seat), { title: "Leave a note for the designer" });
}

async function writeNote(seat) {
  // Others play on while it is typed, so the server marks the moment now.
  const reply = await ask("start note");
  if (!reply) return;
  if (draft.seat !== seat) draft = { seat, text: "" };
  const count = el("span.dim");
  const typed = () => {
    draft.text = text.value;
    count.textContent = `${[...text.value].length} of ${reply.longest} characters`;
  };
  const text = el("textarea", { rows: 4, "aria-label": "Your note", oninput: typed }, draft.text);
  const keeping = el("button.main", {}, "Keep the note");
  const keep = async () => {
    keeping.disabled = true;
    // So much more than the limit would close the socket.
    const kept = await ask("note", { text: text.value.slice(0, 4 * reply.longest) });
    keeping.disabled = false;
    if (!kept) return;
    draft.text = "";
    closeDialog();
    toast("Your note is kept.");
  };
  openDialog("A note for the designer",
    el("p.dim", {}, "What is puzzling, slow or fun just now? Nobody sees it until the match is over, and then the host does."),
    form(keep, text, el("div.keeping", {}, count, keeping)));
  typed();
  text.focus();
}

export function playtestButton({ state }) {
  const { address, over } = state.playtest ?? {};
  return address && (over ? el("a.plain", { href: address }, "Playtest") : button("Playtest", () => offerToStop(state)));
}

function offerToStop({ playtest, host }) {
  const stop = async () => {
    if (confirm("Nobody can play on at this table afterwards.") && (await ask("stop", { stamp: host.stamp }))) location.assign(playtest.address);
  };
  openDialog("After the playtest",
    el("p", {}, "Once the match is over, you get a page with everyone's notes, the chance of winning, the turning points, the time taken, and what people did beside what bots do. Until then it shows only the times."),
    el("div.choices", {}, el("a.plain", { href: playtest.address }, "See the times so far"), button("Stop the match and see it all", stop)));
}

export function stoppedBar(scene) {
  return el("div.asking", {}, el("h2.waiting", {}, "The host has stopped the match."), playtestButton(scene));
}

export function revisitBar(scene) {
  const { seat, revisit: { at, depth, report, asked } } = scene.state;
  const look = (to, as = seat ?? 0) => ask("look", { depth: to, seat: as });
  const seats = [[0, "A spectator"], ...scene.view.players.map((player) => [player.seat, capital(scene.nameOf(player.seat))])];
  return el("div.asking", {},
    el("div.question", {}, el("h2", {}, `After ${at} of ${depth} choices`), asked && el("p.dim", {}, `${asked.prompt}: ${asked.options.join(" · ")}`)),
    el("div.aids", {}, stepBackButton(scene)),
    el("div.answers", {},
      button("Earlier", () => look(at - 1), { disabled: !at }),
      button("Later", () => look(at + 1), { disabled: at === depth }),
      select(seats, seat ?? 0, { "aria-label": "Seen as", "data-key": "seen as", onchange: (event) => look(at, Number(event.target.value)) }),
      el("a.plain", { href: report }, "Back to the playtest")));
}
