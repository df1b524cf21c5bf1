// The host's changes by hand. They gather in a draft, across any number of things, and are made together.

import { capital, el, form, openDialog, select, spaced, toast } from "./dom.js";
import { rewrite } from "./host.js";
import { ask } from "./link.js";

export async function editByHand(scene, id, draft = new Map()) {
  const { past } = scene.state.host;
  const depth = past ?? scene.state.host.depth;
  const reply = await ask("editable", { of: id, depth });
  if (!reply) return;
  const { kinds, fields, zones, labels } = reply;
  const seatOf = (name) => scene.view.players.find((player) => player.id === name)?.seat;
  const nameOf = (name) => (seatOf(name) ? scene.nameOf(seatOf(name)) : labels[name] ?? spaced(name));
  const named = (names) => names.map((name) => [name, nameOf(name)]);
  const kind = Object.keys(kinds).find((name) => kinds[name].includes(id));

  const [pending, apply] = [el("ul.draft"), el("button.main", {}, past === null ? "Apply" : "Apply, and play on from here")];
  const showDraft = () => {
    pending.replaceChildren(...[...draft.values()].map(({ words }) => el("li", {}, words)));
    apply.disabled = !draft.size;
  };
  // A control that is blank, or as it started, changes nothing.
  const drafting = (key, now, change, inWords) => (event) => {
    const { value } = event.target;
    if (value === "" || value === now) draft.delete(key);
    else draft.set(key, { change: { of: id, ...change(value) }, words: `${capital(nameOf(id))}${inWords(value)}` });
    showDraft();
  };
  const row = (label, ...controls) => el("div.row", {}, el("span", {}, label), el("div.choices", {}, controls));
  const fieldRow = ([field, { label, words, now }]) => {
    const key = `${id} ${field}`;
    const value = draft.get(key)?.change.value ?? now ?? "";
    const attributes = { "aria-label": field, oninput: drafting(key, now, (value) => ({ field, value }), (value) => `: ${label} → ${nameOf(value)}`) };
    return row(capital(label), words
      ? select([...(now === null ? [["", "(hidden)"]] : []), ...named(words)], value, attributes)
      : el("input", { type: "number", value, placeholder: now ?? "(hidden)", ...attributes }));
  };
  const send = async () => {
    if ((await rewrite(scene, "edit", { past, depth, changes: [...draft.values()].map(({ change }) => change) })) && past === null) toast("Changed by hand.");
  };

  showDraft();
  openDialog("Change by hand",
    el("p.dim", {}, "No rule is set off. Each change is logged and saved, and the open choice is asked again."),
    past !== null && el("p", {}, "You are looking at History. Play goes on from this position, and the line that you leave is kept under Lines."),
    row("What",
      select(Object.keys(kinds).map((name) => [name, capital(spaced(name))]), kind, { "aria-label": "Kind", onchange: (event) => editByHand(scene, kinds[event.target.value][0], draft) }),
      kinds[kind].length > 1 && select(named(kinds[kind]), id, { "aria-label": "Which", onchange: (event) => editByHand(scene, event.target.value, draft) })),
    form(send, el("div.editing", {},
      zones.length > 0 && row("Put on top of",
        select([["", "(leave it where it is)"], ...zones], draft.get(id)?.change.to, { "aria-label": "Zone", oninput: drafting(id, "", (to) => ({ to }), (to) => ` → ${new Map(zones).get(to)}`) })),
      Object.entries(fields).map(fieldRow),
      el("footer", {}, pending, apply))));
}
