// One decision, from the first click to the answer: which things can be clicked, and what a click does.

import { ask } from "./link.js";

// More actions than this are reached only through the things that they are about.
const MOST_LISTED = 4;
const DOUBLE_CLICK_MS = 600;
let lastAnswered = -Infinity;

export class Choosing {
  constructor(decision, redraw) {
    Object.assign(this, { decision, redraw, picks: [], narrowed: [], hint: null, sending: false, twins: new Map() });
  }

  // Copies that nothing tells apart are offered once, but any of them can be clicked.
  findTwins(view) {
    const named = new Set(this.decision.options.flatMap((option) => option.things));
    const merged = new Set(this.decision.options.flatMap((option) => (option.copies > 1 ? option.things : [])));
    const look = (id) => id.split("#")[0] + JSON.stringify(view.things[id]);
    for (const holder of [view, ...view.players, ...Object.values(view.things)]) {
      for (const ids of (holder.zones ?? []).map((zone) => zone.things.filter(Boolean))) {
        for (const id of ids.filter((id) => merged.has(id))) {
          for (const other of ids) if (!named.has(other) && look(other) === look(id)) this.twins.set(other, id);
        }
      }
    }
  }

  isAbout(option, id) {
    return option.things.includes(this.twins.get(id) ?? id);
  }

  get candidates() {
    return this.decision.options.filter((option) => this.narrowed.every((id) => this.isAbout(option, id)));
  }

  optionsFor(id) {
    return this.candidates.filter((option) => this.isAbout(option, id));
  }

  // Whether picking it needs no more words than the thing itself.
  isPlain(option) {
    return option.things.length === 1 && option.key === option.things[0];
  }

  isListed(option) {
    if (this.isPlain(option)) return false;
    if (option.laying) return this.narrowed.includes(option.laying.space);
    const actions = this.candidates.filter((other) => other.things.length && !this.isPlain(other));
    return !option.things.length || this.narrowed.length > 0 || actions.length <= MOST_LISTED;
  }

  isChosen(id) {
    return this.narrowed.includes(id) || this.picks.some((pick) => pick.id === id);
  }

  timesPicked(option) {
    return this.picks.filter((pick) => pick.option === option).length;
  }

  get isComplete() {
    return this.picks.length >= this.decision.several.least;
  }

  // The options of the hint that are still to be picked.
  get hinted() {
    const wanted = (option) => (this.hint ?? []).filter((key) => key === option.key).length;
    return this.candidates.filter((option) => wanted(option) > this.timesPicked(option));
  }

  isHinted(id) {
    return !this.isChosen(id) && this.hinted.some((option) => this.isAbout(option, id) && !this.isListed(option));
  }

  clickThing(id, event) {
    const options = this.optionsFor(id);
    if (this.decision.several) return this.toggle(options[0], id);
    if (options.length === 1 && (this.isPlain(options[0]) || this.isListed(options[0]))) {
      if (!this.narrowed.includes(id)) return this.answer(options, event);
    }
    this.narrowed = this.isChosen(id) ? this.narrowed.filter((other) => other !== id) : [...this.narrowed, id];
    this.redraw();
  }

  clickOption(option, event) {
    if (this.decision.several) this.toggle(option, null);
    else this.answer([option], event);
  }

  toggle(option, id) {
    const { most } = this.decision.several;
    const spent = this.timesPicked(option) >= option.copies;
    if (id ? this.isChosen(id) : spent) this.picks = this.picks.filter((pick) => (id ? pick.id !== id : pick.option !== option));
    else if (most === 1) this.picks = [{ option, id }];
    else if (!spent && this.picks.length < most) this.picks.push({ option, id });
    this.redraw();
  }

  confirm(event) {
    this.answer(this.picks.map((pick) => pick.option), event);
  }

  clear() {
    Object.assign(this, { picks: [], narrowed: [] });
    this.redraw();
  }

  async askForHint() {
    const reply = await ask("hint");
    if (reply?.stamp !== this.decision.stamp) return;
    this.hint = reply.keys;
    this.hinter = reply.bot;
    this.clear();
  }

  async answer(options, event) {
    // The second half of a double click lands on whatever the next decision has put under the pointer.
    if (this.sending || (event.detail > 1 && event.timeStamp - lastAnswered < DOUBLE_CLICK_MS)) return;
    this.sending = true;
    lastAnswered = event.timeStamp;
    await ask("choose", { stamp: this.decision.stamp, keys: options.map((option) => option.key) });
    this.sending = false;
  }
}
