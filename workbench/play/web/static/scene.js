// One drawing of the table: the state, the decision under way, and which things have been drawn so far.

import { foresee } from "./answers.js";
import { inspect } from "./inspect.js";
import { withMotion } from "./motion.js";
import { recalled } from "./recap.js";

export class Scene {
  constructor(state, choosing, modes, redraw) {
    // Nothing can be chosen in the past.
    const past = recalled(state, modes);
    Object.assign(this, { state, choosing: past ? null : choosing, modes, redraw, recalled: past, view: past?.view ?? state.view, drawn: new Set() });
  }

  // Draws another position, with its pieces sliding into place.
  show() {
    withMotion(this.redraw);
  }

  marked(id) {
    const { marks, crossed_out: crossedOut } = this.view.things[id] ?? {};
    return { "data-marks": marks?.join(", "), classes: { "crossed-out": crossedOut } };
  }

  isOffered(id) {
    return Boolean(this.choosing?.optionsFor(id).length);
  }

  nameOf(seat) {
    const { label } = this.view.players[seat - 1];
    const { name } = this.state.controllers[seat - 1];
    return name ? `${name} (${label})` : label;
  }

  // The attributes of a button that stands for these things. The first that is on offer gets the click.
  clickable(ids, label, reads = ids[0]) {
    for (const id of ids) this.drawn.add(id);
    const id = ids.find((id) => this.isOffered(id));
    const chosen = Boolean(id) && this.choosing.isChosen(id);
    const hinted = Boolean(id) && this.choosing.isHinted(id);
    const read = (event) => (event.preventDefault(), inspect(this, reads));
    const marked = this.marked(ids[0]);
    const point = id && ((event) => foresee(this.choosing, id, event.currentTarget));
    return {
      ...marked,
      type: "button",
      "data-key": ids[0],
      "data-thing": ids[0],
      "aria-label": [label, id && "can be chosen", hinted && "hinted"].filter(Boolean).join(", "),
      "aria-pressed": id && (chosen || this.choosing.several) ? `${chosen}` : null,
      title: [label, ...(id ? this.actionsOn(id) : [])].join("\n"),
      classes: { ...marked.classes, offered: id, chosen, hinted },
      onclick: (event) => (id && !this.modes.reading ? this.choosing.clickThing(id, event) : read(event)),
      oncontextmenu: read,
      onmouseenter: point,
      onfocus: point,
    };
  }

  actionsOn(id) {
    return this.choosing.optionsFor(id).filter((option) => !this.choosing.isPlain(option)).map((option) => option.label);
  }
}
