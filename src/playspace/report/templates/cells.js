// Show a grid of cells, such as `board.draw` gives. docs/puzzles.md says what a game's board.js has.

const COLOURS = {{ palette | length }};
{% if board_script %}
const board = (() => {
{{ board_script | replace("</", "<\\/") | safe }}
return { help, start, draw, moves, play, won, ...(typeof extras === "object" && extras) };
})();
document.head.append(element("style", { textContent: board.css ?? "" }));
{% else %}
const board = undefined;
{% endif %}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Make a cell of `tag` for each of a drawing's. Layers are drawn one under another.
function layOut(grid, { columns, cells }, tag = "span") {
  grid.style.setProperty("--columns", columns);
  grid.style.setProperty("--lines", cells.length / columns);
  grid.replaceChildren(...cells.map(() => element(tag, tag === "span" ? { role: "img" } : {})));
}

function paint(grid, { rows, columns, cells }, hinted = []) {
  [...grid.children].forEach((child, cell) => {
    const { text = "", colour = 0, name, look = "", note } = cells[cell];
    const [line, column] = [Math.floor(cell / columns), cell % columns];
    const layer = cells.length > rows * columns ? Math.floor(line / rows) + 1 : undefined;
    const beginsLayer = layer !== undefined && line % rows === 0;
    child.textContent = text;
    child.className = `colour${colour % COLOURS} ${look}`;
    child.classList.toggle("hinted", hinted.includes(cell));
    child.classList.toggle("new-layer", beginsLayer);
    if (beginsLayer && column === 0) child.dataset.layer = layer;
    if (note !== undefined) child.dataset.note = note;
    else delete child.dataset.note;
    child.ariaLabel = `${layer ? `layer ${layer}, ` : ""}row ${(line % rows) + 1}, column ${column + 1}: ${name}`;
  });
}

const readPuzzles = (root) => JSON.parse(root.querySelector("script").textContent);
const helpFor = (settings, first) => (typeof board.help === "function" ? board.help(settings, first) : board.help);

// A puzzle's explanation, with the position after each step spelt out.
function stepsOf({ challenge, steps }) {
  let position = [...challenge];
  return steps.map(({ reason, cells, edits }) => {
    if (typeof edits === "string") position = [...edits];
    else for (const [place, character] of edits) position[place] = character;
    return { reason, cells, position: position.join("") };
  });
}
