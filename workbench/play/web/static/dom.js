// Builds elements. Text only ever goes in as text nodes, so nothing that a designer or player writes is markup.

const PALETTE = {
  red: "#c2362f", orange: "#c4611a", yellow: "#e6c13c", green: "#2a7d46", teal: "#17787d", blue: "#2b62b5",
  purple: "#7446b0", pink: "#c4457f", brown: "#7d5733", grey: "#646c73", black: "#23272b", white: "#e9e6dc",
};

// `spec` is a tag with classes, such as "button.small". `colour` tints the element.
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name === "colour") tint(element, value);
    else if (name === "classes") element.classList.add(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function tint(element, colour) {
  if (!colour) return;
  const code = PALETTE[colour] ?? colour;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(code.slice(at, at + 2), 16));
  const light = 0.3 * red + 0.59 * green + 0.11 * blue > 150;
  element.style.setProperty("--tint", code);
  element.style.setProperty("--on-tint", light ? "#20242a" : "#fff");
}

export function button(label, onclick, attributes = {}) {
  return el("button.plain", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  return el("select", attributes, options);
}

export const spaced = (name) => name.replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

let toastTimer;

export function toast(text, { stays = false } = {}) {
  const element = document.getElementById("toast");
  const dialog = document.getElementById("dialog");
  // An open dialog covers all that is outside it.
  if (dialog.open && !stays) dialog.querySelector(".complaint").textContent = text;
  else element.textContent = text;
  clearTimeout(toastTimer);
  if (!stays) toastTimer = setTimeout(() => (element.textContent = ""), 4000);
}

export function openDialog(title, ...body) {
  const dialog = document.getElementById("dialog");
  const heading = el("header", {}, el("h2", { id: "dialog-title" }, title), button("Close", closeDialog));
  dialog.replaceChildren(el("div", {}, heading, body, el("p.complaint", { role: "alert" })));
  dialog.onclick = (event) => {
    if (event.target === dialog) closeDialog();
  };
  if (!dialog.open) dialog.showModal();
  // What had the focus has just been replaced, and Esc needs it to be inside.
  if (!dialog.contains(document.activeElement)) heading.querySelector("button").focus();
}

export function closeDialog() {
  document.getElementById("dialog").close();
}

// Leaves no trace of whoever had the screen: nothing open, focused, selected, scrolled to, pointed at or read out.
export function wipeScreen() {
  // Closing a dialog gives the focus back to what opened it, so that goes first.
  closeDialog();
  document.activeElement?.blur();
  getSelection().removeAllRanges();
  for (const id of ["dialog", "toast", "spoken"]) document.getElementById(id).replaceChildren();
  for (const panel of document.querySelectorAll("[data-scroll]")) panel.scrollTo(0, 0);
  scrollTo(0, 0);
  document.body.classList.add("pointer-hidden");
}

for (const name of ["pointermove", "pointerdown"]) addEventListener(name, () => document.body.classList.remove("pointer-hidden"));

export function form(onsubmit, ...children) {
  return el("form", { onsubmit: (event) => (event.preventDefault(), onsubmit()) }, children);
}

// Swaps in a new page, keeping the keyboard's place and how far each panel is scrolled.
export function replacePage(...children) {
  const page = document.getElementById("page");
  const key = page.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = [...page.querySelectorAll("[data-scroll]")].map((e) => [e.dataset.scroll, e.scrollTop, e.scrollLeft]);
  page.replaceChildren(...children.filter(Boolean));
  for (const [name, top, left] of scrolled) page.querySelector(`[data-scroll="${name}"]`)?.scrollTo(left, top);
  if (key) page.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}
