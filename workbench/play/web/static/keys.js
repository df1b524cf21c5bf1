// Play by keyboard.

const CHOICES = ".offered, .answer:enabled, .handover";

let choseByKey = false;

// Whoever made the last choice by keyboard starts the next on one of its options, however long the wait was.
// That is never a refusal, which one more Enter would then make.
export function focusAChoice() {
  const elsewhere = document.activeElement.matches(`${CHOICES}, dialog[open] *`);
  if (choseByKey && !elsewhere) document.querySelector(`:is(${CHOICES}):not(.quiet)`)?.focus();
}

function step(by) {
  const all = [...document.querySelectorAll(CHOICES)];
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)?.focus();
}

// To the nearest choice in a row above or below.
function stepRow(by) {
  const from = document.activeElement.getBoundingClientRect();
  const away = (box) => Math.abs(box.top - from.top) + 3 * Math.abs(box.left - from.left);
  const beyond = [...document.querySelectorAll(CHOICES)]
    .map((element) => [element, element.getBoundingClientRect()])
    .filter(([, box]) => (box.top - from.top) * by > from.height / 2)
    .sort(([, one], [, other]) => away(one) - away(other));
  if (beyond.length) beyond[0][0].focus();
}

export function listenForKeys(choosingNow) {
  addEventListener("click", (event) => (choseByKey = !event.detail && Boolean(event.target.closest(CHOICES))), true);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, dialog")) return;
    const onChoice = event.target.matches(CHOICES);
    const act = {
      ArrowRight: () => step(1),
      ArrowLeft: () => step(-1),
      ArrowDown: onChoice && (() => stepRow(1)),
      ArrowUp: onChoice && (() => stepRow(-1)),
      Escape: () => choosingNow()?.clear(),
      h: () => choosingNow()?.askForHint(),
      r: () => event.target.dispatchEvent(new MouseEvent("contextmenu")),
      // A key that is held down must not answer one decision after another.
      Enter: event.repeat && (() => {}),
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
