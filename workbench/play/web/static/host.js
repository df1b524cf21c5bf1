// The host's tools. The server refuses all of these from any other link.

import { button, closeDialog, el, form, openDialog, toast } from "./dom.js";
import { editByHand } from "./edit.js";
import { ask } from "./link.js";

const KEPT = "The line that you leave is kept under Lines.";
const CAUSES = { undo: "by Undo", history: "from History", edit: "by a change in History", rules: "for edited rules", return: "for another line" };
const choices = (count) => `${count} ${count === 1 ? "choice" : "choices"}`;

// Whatever leaves a line of play ends up in the present of another, and says where the first has gone.
export async function rewrite(scene, action, details) {
  const reply = await ask(action, { stamp: scene.state.host.stamp, ...details });
  if (!reply) return null;
  closeDialog();
  if (reply.left) {
    scene.modes.history = false;
    scene.redraw();
    toast(reply.finished ? `The finished match stays as Table ${reply.finished}. You are now at a new table.` : "The line that you left is kept under Lines.");
  }
  return reply;
}

export function hostTools(scene) {
  const { host } = scene.state;
  return [
    button("Undo", (event) => event.detail < 2 && rewrite(scene, "undo"), { disabled: !host.depth || host.past !== null }),
    button("History", () => showHistory(scene, !scene.modes.history), { "aria-pressed": `${scene.modes.history}` }),
    button("Lines", () => showLines(scene)),
    button("Edit", () => editByHand(scene, "game"), { disabled: Boolean(scene.view.result) }),
    button("Scenario", saveScenario),
    button("Invite", () => invite(scene)),
    el("a.plain", { href: `/t/${host.lobby}` }, "Tables"),
  ];
}

// The count of reloads at which the host last put the notice of an edit away.
let editRead = null;

export function hostNotices(scene) {
  const { host: { trouble, remedy, edited, fault, replayable }, reloads } = scene.state;
  const notice = (title, text, ...more) => el("section.notice", { role: "alert" }, el("h2", {}, title), text, more);
  const putAway = () => ((editRead = reloads), scene.redraw());
  const aboutEdit = (text, ...buttons) => el("section.edited", { role: "alert" }, el("p", {}, text), el("div.choices", {}, buttons));
  return [
    remedy === "waiting" && aboutEdit(`Your edit is not in force yet. ${trouble} It will apply at the first choice where it can.`, replayButton(scene)),
    remedy === "risking" && aboutEdit(`Your edit is not in force yet. ${trouble} It will apply at the first choice where it breaks none.`,
      replayButton(scene), button("Apply it now anyway", () => rewrite(scene, "take up"))),
    remedy === "asking" && aboutEdit(trouble, button("Use the edited rules", () => rewrite(scene, "take up")), replayButton(scene)),
    trouble && !remedy && notice("Your edit is not in force. The match goes on under the rules that it had.", el("pre.fault", {}, trouble)),
    !trouble && edited && editRead !== reloads && aboutEdit(edited, replayButton(scene), button("OK", putAway)),
    fault && notice("That move could not be made. The match stands as it was before it.", el("pre.fault", {}, fault),
      replayable && el("div.choices", {}, el("p", {}, "The game was edited during this match, which may be the cause."), replayButton(scene))),
  ];
}

function replayButton(scene) {
  const offerLess = ({ misfit, steps, fitting, depth }) =>
    openDialog("Not all of the match can be replayed", el("p", {}, misfit),
      el("p", {}, `You can replay up to there, which goes back from ${choices(depth)} to ${fitting}. ${KEPT}`),
      el("div.choices", {}, button("Replay up to there", () => replay({ steps })), button("Stay where we are", closeDialog)));
  const replay = async (details) => {
    const reply = await rewrite(scene, "replay", details);
    if (reply?.misfit) offerLess(reply);
  };
  return button("Replay from the start", () => replay({}), { title: "Makes every choice again, as if the edit had always applied." });
}

async function showHistory(scene, shown) {
  scene.modes.history = shown;
  if (!shown) await ask("look");
  scene.redraw();
}

export function historyBar(scene) {
  const { depth, past } = scene.state.host;
  const at = past ?? depth;
  const look = (to) => ask("look", { depth: to });
  return el("div.asking", {},
    el("h2", {}, `After ${at} of ${depth} choices`),
    button("Earlier", () => look(at - 1), { disabled: !at }),
    el("input.slider", { type: "range", min: 0, max: depth, value: at, "aria-label": "History", "data-key": "slider", onchange: (event) => look(Number(event.target.value)) }),
    button("Later", () => look(at + 1), { disabled: at === depth }),
    button("Play on from here", () => confirm(`Everyone goes back from ${choices(depth)} to ${at}. ${KEPT}`) && rewrite(scene, "rewind", { depth: at }), { disabled: at === depth }),
    button("Back to the present", () => showHistory(scene, false)));
}

async function showLines(scene) {
  const reply = await ask("lines");
  if (!reply) return;
  const when = (line) => new Date(line.time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const row = (line) =>
    el("li", {},
      el("b", {}, `${line.finished ? "Finished after " : ""}${choices(line.depth)}`),
      el("span.dim", { title: line.path }, `Left ${CAUSES[line.cause] ?? ""}, ${when(line)}`),
      button("Return", () => rewrite(scene, "return", { line: line.number }), { "aria-label": `Return to line ${line.number}` }));
  openDialog("Lines of play",
    el("p", {}, "Whenever the table goes back or is replayed under edited rules, the line that it leaves is kept here. Returning to one keeps the present line too."),
    scene.state.host.replayable && el("div.choices", {}, el("p", {}, "The game was edited during this match."), replayButton(scene)),
    reply.lines.length ? el("ul.tables", {}, reply.lines.map(row)) : el("p.dim", {}, "None has been left yet."),
    reply.lines.length && el("p.dim", {}, `Each is a saved match in ${reply.lines[0].path.replace(/[^\\/]*$/, "")}`));
}

function invite(scene) {
  const { links, address, save } = scene.state.host;
  // A page that came over HTTPS came through a proxy, which the server may not have been told of.
  const start = (location.protocol !== "https:" && address) || location.origin;
  const row = ({ token, seat }) => {
    const who = seat ? scene.nameOf(seat) : "Spectators";
    const link = el("input", { readonly: true, value: `${start}/t/${token}`, "aria-label": `Link for ${who}` });
    const copy = (event) => {
      link.select();
      // The newer clipboard interface is missing on a page that came over plain HTTP.
      if (document.execCommand("copy")) event.target.textContent = "Copied";
    };
    return el("div.row", {}, el("span", {}, who), el("div.choices", {}, link, button("Copy", copy)));
  };
  openDialog("Invite", el("p", {}, "Whoever has a seat's link sees its secrets, so send each to one person."), links.map(row),
    !address && location.protocol !== "https:" && el("p.dim", {}, "These work only on this machine. To let others in, start the server with --share."),
    el("p.dim", {}, `The match is saved as ${save}`));
}

function saveScenario() {
  const name = el("input", { value: "Position", maxlength: 100, "aria-label": "Name of the scenario" });
  const save = async () => {
    const reply = await ask("scenario", { name: name.value });
    if (!reply) return;
    const next = reply.in_game ? "rulewright test now runs it." : "To run it, put both in the scenarios folder of your own copy of the game.";
    openDialog("Scenario saved", el("pre.path", {}, reply.path), el("p", {}, `The match that it starts from is saved beside it. ${next}`));
  };
  openDialog("Save this moment as a scenario", el("p", {}, "It goes in a new file, with the open choice, lasting effects and hidden cards."),
    form(save, el("div.choices", {}, name, el("button.main", {}, "Save"))));
}
