// The host's first page: sets up a table, and lists those that are open.

import { button, capital, el, form, replacePage, select, spaced } from "./dom.js";
import { ask } from "./link.js";

// What has been filled in, kept while the form is drawn again.
const draft = { players: null, seats: {}, options: {}, seed: "", unfolded: false };
let starting = false;
// Why the server would not start the table.
let refusal = "";

export function drawLobby(state) {
  document.title = state.form?.name ?? "Rulewright";
  const heading = state.form && [el("h1", {}, state.form.name), el("p.lead", {}, state.form.text)];
  replacePage(el("main.lobby", {}, heading, openTables(state.tables), setUp(state)));
}

function openTables(tables) {
  const row = (table) =>
    el("li", {},
      el("a", { href: `/t/${table.token}` }, `Table ${table.number}`),
      el("span.dim", {}, [table.seats.join(", "), table.ending].filter(Boolean).join(" · ")),
      el("a.plain", { href: `${location.pathname}/playtest/${table.number}`, "aria-label": `Playtest at table ${table.number}` }, "Playtest"),
      button("Close", () => confirm("Its links will stop working. Its save and notes are kept on disk.") && ask("close", { table: table.number }),
        { "aria-label": `Close table ${table.number}` }));
  return tables.length && el("section.sheet", {}, el("h2", {}, "Open tables"), el("ul.tables", {}, tables.map(row)));
}

function setUp(state) {
  if (!state.form) return el("section.sheet", {}, houseRules(state), foot(state));
  const { counts, referees, bots, options } = state.form;
  if (!counts.includes(draft.players)) draft.players = state.form.players;
  const titles = [...Array.from({ length: draft.players }, (_, n) => `Player ${n + 1}`), ...referees];
  const seats = titles.map((title, n) => (draft.seats[title] ??= { who: n ? bots[0] : "here", name: "" }));
  const isDeck = (option) => state.form.has_decks && /^deck_\d+$/.test(option.name);
  const deckOf = (seat) => seat <= draft.players && options.find((option) => isDeck(option) && option.name === `deck_${seat}`);
  const redraw = () => drawLobby(state);
  const count = (n) =>
    button(`${n}`, () => ((draft.players = n), redraw()), { "aria-pressed": `${n === draft.players}`, "aria-label": `${n} players` });
  return el("section.sheet", {}, form(() => start(state, seats),
    el("h2", {}, "New table"),
    counts.length > 1 && el("div.row", {}, el("span", {}, "Players"), el("div.choices", {}, counts.map(count))),
    titles.map((title, n) => seatRow(title, seats[n], bots, redraw, deckOf(n + 1))),
    houseRules(state),
    el("details", { open: draft.unfolded, ontoggle: (event) => (draft.unfolded = event.target.open) },
      el("summary", {}, "Options"), options.filter((option) => !isDeck(option)).map(optionRow), seedRow()),
    foot(state)));
}

// It keeps to the foot of the window, so a fault is seen from anywhere in the form.
function foot(state) {
  const fault = state.fault || refusal;
  return el("footer.starting", {},
    fault && el("pre.fault", { role: "alert" }, fault),
    state.form && el("button.main", { "data-key": "start", disabled: Boolean(state.fault) }, "Start"));
}

function seatRow(title, seat, bots, redraw, deck) {
  const controllers = [["here", "A person, at this screen"], ["link", "A person, by private link"]];
  const isPerson = !bots.includes(seat.who);
  return el("div.row", {}, el("span", {}, title), el("div.choices", {},
    select([...controllers, ...bots.map((bot) => [bot, `${capital(bot)} bot`])], seat.who, {
      "aria-label": title, "data-key": title, onchange: (event) => ((seat.who = event.target.value), redraw()),
    }),
    deck && select(deck.choices.map((word) => [word, `${capital(spaced(word))} deck`]), settingOf(deck), {
      "aria-label": `Deck of ${title}`, "data-key": deck.name, oninput: (event) => (draft.options[deck.name] = event.target.value),
    }),
    isPerson && el("input", {
      value: seat.name, maxlength: 24, placeholder: "Name (optional)", "aria-label": `Name of ${title}`,
      "data-key": `name ${title}`, oninput: (event) => (seat.name = event.target.value),
    })));
}

const ticked = (state) => state.house_rules.filter((rule) => rule.ticked).map((rule) => rule.name);

function houseRules(state) {
  const tick = (rule) => (event) => ((rule.ticked = event.target.checked), ask("tick", { house_rules: ticked(state) }));
  const row = (rule) =>
    el("label.tick", {},
      el("input", { type: "checkbox", checked: rule.ticked, "data-key": `rule ${rule.name}`, onchange: tick(rule) }),
      el("span", {}, el("b", {}, rule.title), " ", el("span.dim", {}, rule.text)));
  return state.house_rules.length && el("fieldset", {}, el("legend", {}, "House rules"), state.house_rules.map(row));
}

const settingOf = (option) => draft.options[option.name] ?? option.value;

function optionRow(option) {
  const value = settingOf(option);
  const keeping = (read) => ({ "data-key": option.name, oninput: (event) => (draft.options[option.name] = read(event.target)) });
  const control = option.choices
    ? select(option.choices.map((word) => [word, spaced(word)]), value, keeping((input) => input.value))
    : typeof value === "boolean"
      ? el("input", { type: "checkbox", checked: value, ...keeping((input) => input.checked) })
      : el("input", { type: "number", required: true, value, min: option.least, max: option.most, ...keeping((input) => Number(input.value)) });
  return el("label.option", {}, el("span", {}, el("b", {}, capital(option.label)), " ", el("span.dim", {}, option.text)), control);
}

function seedRow() {
  return el("label.option", {},
    el("span", {}, el("b", {}, "Seed"), " ", el("span.dim", {}, "Fixes the luck. Whoever knows it can work out every card.")),
    el("input", { inputmode: "numeric", value: draft.seed, "data-key": "seed", oninput: (event) => (draft.seed = event.target.value) }));
}

async function start(state, seats) {
  if (starting) return;
  starting = true;
  const changed = state.form.options.filter((option) => settingOf(option) !== option.default);
  const options = Object.fromEntries(changed.map((option) => [option.name, settingOf(option)]));
  const named = seats.map(({ who, name }) => ({ who, name: state.form.bots.includes(who) ? "" : name }));
  const complain = (why) => ((refusal = why), drawLobby(state));
  const reply = await ask("start", { seats: named, options, house_rules: ticked(state), seed: draft.seed }, complain);
  if (reply) location.assign(`/t/${reply.token}`);
  else starting = false;
}

// The browser cannot point at a wrong number that is folded away.
addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
addEventListener("input", () => (refusal = ""));
addEventListener("pageshow", () => (starting = false));
