// The buttons that answer a decision, each with what it will do.

import { capital, closeDialog, el } from "./dom.js";

// The pointer may only be passing.
const RESTING_MS = 120;
const MOST_ASKED_AT_ONCE = 8;
const LONG_LABEL = 28;
let resting;

// `inDialog` is how many it is listed with, if that is not in the bar.
export function optionButton(choosing, option, { inDialog = 0 } = {}) {
  const times = choosing.timesPicked(option);
  const detail = el("small");
  const isWhole = !choosing.several || option.done;
  const show = () => (detail.textContent = capital(choosing.captionOf([option])?.detail ?? ""));
  const among = inDialog || (choosing.tapped ? 1 : choosing.candidates.length);
  const caption = isWhole && choosing.captionOf([option], among <= MOST_ASKED_AT_ONCE && show);
  if (caption) show();
  return el("button.answer", {
    type: "button",
    "data-key": `option ${option.key}`,
    "aria-pressed": choosing.several && `${times > 0}`,
    classes: { long: (caption?.title ?? option.label).length > LONG_LABEL, quiet: option.done, loses: caption?.loses, chosen: times, hinted: choosing.hinted.includes(option) },
    onclick: (event) => (closeDialog(), choosing.clickOption(option, event)),
  }, caption?.loses && "⚠ ", capital(caption?.title ?? option.label), copiesText(choosing, option, times), isWhole && (caption ? caption.detail : among <= MOST_ASKED_AT_ONCE) && detail);
}

function copiesText({ several }, { copies }, times) {
  return several && copies > 1 && ` ${times}/${copies}`;
}

// It ends a choice of several with no picks.
export function refusalButton(choosing) {
  const { title, detail, loses } = choosing.decision.refusal;
  return el("button.answer.quiet", {
    type: "button",
    "data-key": "refuse",
    disabled: choosing.picks.length > 0,
    classes: { loses, hinted: choosing.hint?.length === 0 },
    onclick: (event) => choosing.answer([], event),
  }, loses && "⚠ ", capital(title), detail && el("small", {}, capital(detail)));
}

export function confirmButton(choosing) {
  const count = choosing.picks.length;
  return el("button.answer.confirm", {
    type: "button",
    "data-key": "confirm",
    disabled: !count || !choosing.isComplete,
    classes: { hinted: count && choosing.hint?.length === count && !choosing.hinted.length },
    onclick: (event) => choosing.confirm(event),
  }, `Confirm ${count}`);
}

// A line under the question, for what the picks so far will do, or the thing that is pointed at. It is filled in where
// it stands, since a button that is drawn anew between press and release never gets its click.
export function foreseenLine(choosing) {
  const line = el("p.foreseen");
  const picks = choosing.picks.map((pick) => pick.option);
  const show = () => (line.textContent = line.title = capital(choosing.captionOf(picks, show)?.detail ?? ""));
  if (picks.length && choosing.isComplete) show();
  return line;
}

export function foresee(choosing, id, element) {
  const options = choosing.optionsFor(id);
  clearTimeout(resting);
  if (choosing.several || options.length !== 1 || choosing.isListed(options[0])) return;
  const show = () => {
    const line = document.querySelector(".foreseen");
    const caption = line && !choosing.sending && element.matches(":hover, :focus") && choosing.captionOf(options, show);
    if (caption) line.textContent = [capital(caption.title), caption.detail].filter(Boolean).join(": ");
  };
  element.onmouseleave = element.onblur = () => document.querySelector(".foreseen")?.replaceChildren();
  resting = setTimeout(show, RESTING_MS);
}
