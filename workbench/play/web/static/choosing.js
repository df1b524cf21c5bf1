// One decision, from the first click to the answer: which things can be clicked, and what a click does.

import { ask } from "./link.js";

// More options than these are reached through the things that they are about.
const MOST_LISTED = { actions: 8, things: 6 };
const DOUBLE_CLICK_MS = 600;
const FINGER_PX = 44;
let lastAnswered = -Infinity;

// A finger easily lands on the neighbour of a small space. A key press has no `detail`.
function mayBeSlip({ currentTarget, detail, pointerType }) {
  const isFinger = pointerType === "touch" || (detail > 0 && matchMedia("(pointer: coarse)").matches);
  return isFinger && currentTarget.closest(".board") && currentTarget.getBoundingClientRect().width < FINGER_PX;
}

export class Choosing {
  constructor(decision, redraw) {
    Object.assign(this, { decision, redraw, picks: [], narrowed: [], tapped: null, hint: null, sending: false, twins: new Map() });
    // Where one pick is the whole answer, there is nothing to confirm.
    this.several = decision.several?.most > 1 && decision.several;
    this.captions = new Map(decision.options.filter((option) => option.caption).map((option) => [option.key, option.caption]));
    this.asked = new Set();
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
    if (option.laying) return this.narrowed.includes(option.laying.space);
    if (this.tapped && this.isAbout(option, this.tapped)) return true;
    const isPlain = this.isPlain(option);
    const alike = this.candidates.filter((other) => other.things.length && this.isPlain(other) === isPlain);
    return !option.things.length || this.narrowed.length > 0 || alike.length <= MOST_LISTED[isPlain ? "things" : "actions"];
  }

  // What these picks will do. If that has yet to be asked for, `onKnown` is called once it has come.
  captionOf(options, onKnown) {
    const keys = options.map((option) => option.key);
    const name = keys.join("\n");
    if (onKnown && !this.captions.has(name) && !this.asked.has(name)) {
      this.asked.add(name);
      ask("preview", { stamp: this.decision.stamp, keys }, () => {}).then((reply) => {
        if (reply) this.captions.set(name, reply), onKnown();
        else this.asked.delete(name);
      });
    }
    return this.captions.get(name);
  }

  isChosen(id) {
    return this.tapped === id || this.narrowed.includes(id) || this.picks.some((pick) => pick.id === id);
  }

  timesPicked(option) {
    return this.picks.filter((pick) => pick.option === option).length;
  }

  get isComplete() {
    return this.picks.length >= this.several.least;
  }

  // The options of the hint that are still to be picked.
  get hinted() {
    const wanted = (option) => (this.hint ?? []).filter((key) => key === option.key).length;
    return this.candidates.filter((option) => wanted(option) > this.timesPicked(option));
  }

  isHinted(id) {
    return !this.isChosen(id) && this.hinted.some((option) => this.isAbout(option, id) && (this.isPlain(option) || !this.isListed(option)));
  }

  // A click picks the thing itself. It never takes an action that is only about the thing, as it may be meant to read it.
  clickThing(id, event) {
    const options = this.optionsFor(id);
    if (this.several) return this.toggle(options[0], id);
    const isAnswer = options.length === 1 && this.isPlain(options[0]);
    if (isAnswer && (this.tapped === id || !mayBeSlip(event))) return this.answer(options, event);
    this.tapped = isAnswer ? id : null;
    if (!isAnswer) this.narrowed = this.isChosen(id) ? this.narrowed.filter((other) => other !== id) : [...this.narrowed, id];
    this.redraw();
  }

  clickOption(option, event) {
    if (!this.several) return this.answer([option], event);
    const copies = [...option.things, ...[...this.twins].filter(([, twin]) => option.things.includes(twin)).map(([id]) => id)];
    this.toggle(option, copies.find((id) => !this.isChosen(id)));
  }

  // With no copy of it left to pick, or no room for one, all of its copies are put back.
  toggle(option, id) {
    const hasRoom = this.timesPicked(option) < option.copies && this.picks.length < this.several.most;
    if (id && this.isChosen(id)) this.picks = this.picks.filter((pick) => pick.id !== id);
    else if (hasRoom) this.picks.push({ option, id });
    else this.picks = this.picks.filter((pick) => pick.option !== option);
    this.redraw();
  }

  confirm(event) {
    this.answer(this.picks.map((pick) => pick.option), event);
  }

  clear() {
    Object.assign(this, { picks: [], narrowed: [], tapped: null });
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
