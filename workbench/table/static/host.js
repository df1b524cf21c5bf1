// The host's tools. The server refuses all of these from any other link.

import { button, capital, closeDialog, el, form, openDialog, select, spaced, toast } from "./dom.js";
import { inFull } from "./inspect.js";
import { ask } from "./link.js";

const rewrite = (scene, action, details) => ask(action, { stamp: scene.state.host.stamp, ...details });

export function hostTools(scene) {
  const { host } = scene.state;
  return [
    button("Undo", (event) => event.detail < 2 && rewrite(scene, "undo"), { disabled: !host.depth }),
    button("History", () => showHistory(scene, !scene.modes.history), { "aria-pressed": `${scene.modes.history}` }),
    button("Edit", () => editByHand(scene, "game")),
    button("Scenario", saveScenario),
    button("Invite", () => invite(scene)),
    el("a.plain", { href: `/t/${host.lobby}` }, "Tables"),
  ];
}

export function hostNotices(scene) {
  const { trouble, misfit, fault } = scene.state.host;
  const notice = (title, text, ...more) => el("section.notice", { role: "alert" }, el("h2", {}, title), el("pre.fault", {}, text), more);
  return [
    trouble && notice("Your edit is not in force. The match goes on under the rules that it had.", trouble,
      misfit && button("Go back to that step and use the edited rules", () => rewrite(scene, "go back"))),
    fault && notice("That move could not be made. The match stands as it was before it.", fault),
  ];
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
  const playOn = async () => (await rewrite(scene, "rewind", { depth: at })) && showHistory(scene, false);
  return el("div.asking", {},
    el("h2", {}, `After ${at} of ${depth} choices`),
    button("Earlier", () => look(at - 1), { disabled: !at }),
    el("input.slider", { type: "range", min: 0, max: depth, value: at, "aria-label": "History", "data-key": "slider", onchange: (event) => look(Number(event.target.value)) }),
    button("Later", () => look(at + 1), { disabled: at === depth }),
    button("Play on from here", () => confirm("This drops every later choice.") && playOn(), { disabled: at === depth }),
    button("Back to the present", () => showHistory(scene, false)));
}

function invite(scene) {
  const { links, address, save } = scene.state.host;
  const row = ({ token, seat }) => {
    const who = seat ? scene.nameOf(seat) : "Spectators";
    const link = el("input", { readonly: true, value: `${address || location.origin}/t/${token}`, "aria-label": `Link for ${who}` });
    const copy = (event) => {
      link.select();
      // The newer clipboard interface is missing on a page that came over plain HTTP.
      if (document.execCommand("copy")) event.target.textContent = "Copied";
    };
    return el("div.row", {}, el("span", {}, who), el("div.choices", {}, link, button("Copy", copy)));
  };
  openDialog("Invite", el("p", {}, "Whoever has a seat's link sees its secrets, so send each to one person."), links.map(row),
    !address && el("p.dim", {}, "These work only on this machine. To let others in, start the server with --share."),
    el("p.dim", {}, `The match is saved as ${save}`));
}

function saveScenario() {
  const name = el("input", { value: "Position", maxlength: 100, "aria-label": "Name of the scenario" });
  const save = async () => {
    const reply = await ask("scenario", { name: name.value });
    if (!reply) return;
    const next = reply.in_game ? "rulewright test now runs it." : "To run it, put it in the scenarios folder of your own copy of the game.";
    openDialog("Scenario saved", el("pre.path", {}, reply.path), el("p", {}, next));
  };
  openDialog("Save this position as a scenario", el("p", {}, "It goes in a new file, hidden cards and all."),
    form(save, el("div.choices", {}, name, el("button.main", {}, "Save"))));
}

export async function editByHand(brief, id) {
  const [scene, reply] = await Promise.all([inFull(brief), ask("editable", { of: id })]);
  if (!scene || !reply) return;
  const { kinds, fields, zones } = reply;
  const { players, things } = scene.picture;
  const playerOf = (name) => players.find((player) => player.id === name);
  const named = (names) => names.map((name) => [name, playerOf(name)?.label ?? name]);
  const kind = Object.keys(kinds).find((name) => kinds[name].includes(id));
  const send = async (action, details) => {
    if (!(await rewrite(scene, action, { of: id, ...details }))) return;
    closeDialog();
    toast("Changed by hand.");
  };
  const known = (id === "game" ? scene.picture : (playerOf(id) ?? things[id]))?.fields ?? [];
  const fieldRow = ([field, words]) => {
    const [name, word] = field.split(/[[\]]/);
    const seen = known.find((other) => other.name === name)?.value;
    const now = word ? seen?.[word] : typeof seen === "boolean" ? (seen ? "yes" : "no") : seen;
    const label = { "aria-label": field };
    const input = words ? select(named(words), now, label) : el("input", { type: "number", required: true, value: now, ...label });
    return form(() => send("set", { field, value: input.value }),
      el("div.row", {}, el("span", {}, capital(spaced(field))), el("div.choices", {}, input, el("button.plain", { "aria-label": `Set ${field}` }, "Set"))));
  };
  const zoneLabel = (zone) => spaced(zone.replace(/^(.*)\./, (_, holder) => `${playerOf(holder)?.label ?? holder}: `));
  const to = select(zones.map((zone) => [zone, zoneLabel(zone)]), null, { "aria-label": "Zone" });
  openDialog("Change by hand",
    el("p.dim", {}, "No rule is set off. The change is logged and saved, and the open choice is asked again."),
    el("div.row", {}, el("span", {}, "What"), el("div.choices", {},
      select(Object.keys(kinds).map((name) => [name, spaced(name)]), kind, { "aria-label": "Kind", onchange: (event) => editByHand(scene, kinds[event.target.value][0]) }),
      kinds[kind].length > 1 && select(named(kinds[kind]), id, { "aria-label": "Which", onchange: (event) => editByHand(scene, event.target.value) }))),
    zones.length && form(() => send("move", { to: to.value }),
      el("div.row", {}, el("span", {}, "Put on top of"), el("div.choices", {}, to, el("button.plain", {}, "Move")))),
    Object.entries(fields).map(fieldRow));
}
