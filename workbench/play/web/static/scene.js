// One drawing of the table: the state, the decision under way, and which things have been drawn so far.

import { inspect } from "./inspect.js";

export class Scene {
  constructor(state, choosing, modes, redraw) {
    Object.assign(this, { state, choosing, modes, redraw, view: state.view, drawn: new Set() });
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
    return {
      type: "button",
      "data-key": ids[0],
      "data-thing": ids[0],
      "aria-label": [label, id && "can be chosen", hinted && "hinted"].filter(Boolean).join(", "),
      "aria-pressed": id && (chosen || this.choosing.decision.several) ? `${chosen}` : null,
      title: [label, ...(id ? this.actionsOn(id) : [])].join("\n"),
      classes: { offered: id, chosen, hinted },
      onclick: (event) => (id && !this.modes.reading ? this.choosing.clickThing(id, event) : read(event)),
      oncontextmenu: read,
    };
  }

  actionsOn(id) {
    return this.choosing.optionsFor(id).filter((option) => !this.choosing.isPlain(option)).map((option) => option.label);
  }
}
