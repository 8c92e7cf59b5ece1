// Draw a position from its parts: counters, piles of cards, boards and groups. All text stays text.

const MOST_BACKS = 10; // A larger pile that is face down is one card with a count.
const LONGEST_FACT = 20; // Letters. A longer one is a rule, which needs no heading.
const SMALL_GROUP = 40; // Cards. A group with more starts folded.

// `players` are {name, is_choosing, is_out}. The viewer's own `seat`, if any, is drawn first.
function drawPosition(root, position, { players, seat, settings }) {
  const wasOpen = new Map([...root.querySelectorAll("details")].map((each) => [each.dataset.path, each.open]));
  const own = ownDrawing(position, settings);
  const order = position.seats.map((_, step) => ((seat ?? 0) + step) % players.length);
  const seats = order.map((each) => seatPanel(position, each, players[each], each === seat));
  const middle = position.shared.map((part) => drawPart(part, part.label));
  const state = element("div", { className: "state" }, ...seats);
  const centre = element("section", { className: "middle parts", ariaLabel: "The middle of the table" }, ...middle);
  if (middle.length) state[position.seats.flat().length ? "append" : "prepend"](centre);
  if (!own.length) root.replaceChildren(state);
  else if (position.has_cards && !own.some((part) => part.querySelector(".board"))) {
    root.replaceChildren(state, folded("The game's own drawing", "drawing", own, true));
  } else root.replaceChildren(...own, folded("Every field of State", "state", [state], position.has_cards));
  for (const each of root.querySelectorAll("details")) each.open = wasOpen.get(each.dataset.path) ?? each.open;
}

function ownDrawing({ drawing, text }, settings) {
  if (!board || text === null) return drawing.map((part) => drawPart(part, ""));
  const picture = board.draw(board.start(text, settings));
  const grid = element("div", { className: "cells board", role: "group", ariaLabel: "The board" });
  grid.dataset.path = "";
  layOut(grid, picture);
  paint(grid, picture);
  return [element("div", {}, grid)];
}

function folded(title, path, children, open) {
  const details = element("details", { open }, element("summary", {}, title), ...children);
  details.dataset.path = path;
  return details;
}

function seatPanel(position, seat, { name, is_choosing, is_out }, isOwn) {
  const score = position.scores[seat];
  const about = [`seat ${seat}`, isOwn && "you", score !== undefined && `score ${score ?? "unknown"}`, is_out && "out"];
  const title = element("h3", {}, element("bdi", {}, name), " ", element("span", { className: "aside" }, about.filter(Boolean).join(" · ")));
  const parts = position.seats[seat].map((part) => drawPart(part, `${seat} ${part.label}`));
  const panel = element("section", { className: "seat" }, title, element("div", { className: "parts" }, ...parts));
  panel.classList.toggle("own", isOwn);
  panel.classList.toggle("choosing", Boolean(is_choosing));
  return panel;
}

// `path` names a part among all those of the position.
function drawPart(part, path) {
  if (part.type === "text") return element("pre", { className: part.text.includes(", ") ? "drawing prose" : "drawing" }, part.text);
  if (part.type === "group") return drawGroup(part, path);
  const body = { value: drawValue, pile: drawPile, board: drawBoard }[part.type](part);
  body.dataset.path = path;
  const size = part.type === "pile" && cardsIn(part) > 1 && part.cards.some((card) => card.facts) ? ` (${cardsIn(part)})` : "";
  const label = element("span", { className: "label" }, part.label + size);
  return element("div", { className: `part is-${part.type}${part.is_hand ? " hand" : ""}` }, ...(part.label ? [label] : []), body);
}

const cardsIn = ({ cards = [], unseen = 0 }) => cards.reduce((total, { count = 1 }) => total + count, unseen);
const drawnIn = ({ cards = [], parts = [] }) => parts.reduce((total, part) => total + drawnIn(part), cards.length);

function drawGroup(group, path) {
  const parts = group.parts.map((part) => drawPart(part, `${path}/${part.label}`));
  const details = folded(group.label, path, [element("div", { className: "parts" }, ...parts)], drawnIn(group) <= SMALL_GROUP);
  details.className = "part is-group";
  return details;
}

const drawValue = ({ text }) => element("b", { className: "counter" }, text === "" ? "–" : text);

function drawPile({ cards, unseen }) {
  const backs = unseen > MOST_BACKS ? [{ name: null, count: unseen }] : Array(unseen).fill({ name: null });
  const drawn = [...cards, ...backs].map(drawCard);
  return element("div", { className: "pile" }, ...(drawn.length ? drawn : [element("span", { className: "aside" }, "none")]));
}

function drawCard({ name, facts, count }) {
  const times = count === undefined ? [] : [element("span", { className: "count" }, `×${count}`)];
  if (name === null) {
    return element("span", { className: "card back", role: "img", ariaLabel: `${count ?? 1} face down` }, ...times);
  }
  const lines = (facts ?? []).map(([heading, text]) =>
    text.length > LONGEST_FACT ? element("small", { className: "long" }, text) : element("small", {}, element("i", {}, heading), " ", text));
  const card = element("span", { className: facts ? "card" : "card token" }, element("b", {}, name), ...times, ...lines);
  card.dataset.name = name;
  card.title = (facts ?? []).map((fact) => fact.join(": ")).join("\n");
  card.classList.toggle("spent", count === 0);
  return card;
}

function drawBoard({ label, columns, cells, across, down, owners }) {
  const grid = element("div", { className: "cells board", role: "group", ariaLabel: label || "The board" });
  const picture = { columns, rows: cells.length / columns, cells: cells.map((text, cell) => cellFor(text, owners?.[cell])) };
  layOut(grid, picture);
  paint(grid, picture);
  grid.classList.toggle("lettered", !owners && new Set(cells).size > COLOURS);
  // The names of columns and rows go in the corners of the first cells.
  across?.forEach((name, column) => (grid.children[column].dataset.note = name));
  down?.forEach((name, row) => (grid.children[row * columns].dataset.note = row || !across ? name : `${name},${across[0]}`));
  return grid;
}

// A sign always has the same colour, and the usual ones of two players differ.
function cellFor(text, owner) {
  const sum = [...text].reduce((total, character) => total + character.codePointAt(0), 0);
  const colour = Math.max("XO".indexOf(text.toUpperCase()), "12".indexOf(text));
  const look = text.includes("\n") ? "piece" : text.length > 2 ? "wordy" : text.length === 2 ? "two" : "";
  return { text, name: text || "empty", colour: Math.abs(owner ?? (colour < 0 ? sum : colour)), look };
}
