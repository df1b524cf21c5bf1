// Slides each piece from where it was last drawn, so that the eye can follow a move.

const MOVING = "[data-moves], button.die, button.index";
const keyOf = (element) => element.dataset.moves ?? element.dataset.thing;

export function withMotion(redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const survey = () => [...document.querySelectorAll(`#page :is(${MOVING}):not(.just-now *)`)].map((e) => [e, e.getBoundingClientRect()]);
  const before = new Map(survey().map(([element, box]) => [keyOf(element), { box, face: element.dataset.face }]));
  redraw();
  for (const [element, box] of before.size ? survey() : []) {
    const was = before.get(keyOf(element));
    const [across, down] = was ? [was.box.left - box.left, was.box.top - box.top] : [0, 0];
    const spin = element.dataset.face && was?.face !== element.dataset.face ? -270 : 0;
    if (was && !across && !down && !spin) continue;
    const from = { transform: `translate(${across}px, ${down}px) rotate(${spin}deg)`, opacity: was ? 1 : 0 };
    element.animate([from, { transform: "none", opacity: 1 }], { duration: 300, easing: "ease-out" });
  }
}
