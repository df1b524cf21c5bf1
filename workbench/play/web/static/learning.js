// Says how far the learned bot is from ready, and who plays for it meanwhile.

import { button, el } from "./dom.js";

let dismissed = "";

export function learningNotice({ text, detail = "", percent }) {
  const isBusy = percent !== null;
  if (isBusy) dismissed = "";
  const dismiss = () => ((dismissed = text + detail), showLearning({ text, detail, percent }));
  return el("section.learning", { hidden: text + detail === dismissed || !(text + detail), "aria-label": "The learned bot" },
    text && el("p", {}, text),
    isBusy
      ? el("span.done", {}, el("progress", { max: 100, value: percent, "aria-label": "Training" }), `${percent}%`)
      : button("Hide", dismiss),
    detail && el("pre.fault", {}, detail));
}

export function showLearning(learning) {
  document.querySelector(".learning")?.replaceWith(learningNotice(learning));
}
