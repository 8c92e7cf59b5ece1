// Light Up for the player in reports and packs. A move is [a white cell], which gains or loses a bulb.
// A state is {rows, columns, cells}. A cell is black (# or a clue), EMPTY, a BULB or a DOT that rules one out.

const RULES =
  "Put bulbs on white cells until all are lit. A bulb lights its row and column as far as a black cell, " +
  "and no bulb may light another. A number counts the bulbs on its four sides.";
const NAMES = "In a hint, r5c1 is row 5, column 1, and the cell to play has a dashed edge.";
const [EMPTY, BULB, DOT] = ".*+";
const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]];

const css = `
.cells:has(.white) { background: #9aa1a9; border: 2px solid #1d232a; gap: 1px; }
.cells .white, .cells .black { border-radius: 0; background: #fff; color: #1d232a; }
.cells .bulb { font-size: calc(90cqw / var(--columns)); }
.cells .lit { background: #ffeda6; }
.cells .black { background: #1d232a; color: #fff; font-weight: 600; }
.cells .met { color: #aab1b9; }
.cells .wrong { background: #c24f00; color: #fff; text-decoration: line-through; }
.cells .black.hinted { box-shadow: inset 0 0 0 min(3px, 0.15em) #56b4e9; }
.cells .wrong.target { outline-color: #fff; }`;

const help = ({ size }) => (size ? `${RULES} ${NAMES}` : RULES); // Paper has no settings, and no hints.
const isBlack = (cell) => "#01234".includes(cell);
const counted = (count, thing) => `${count} ${thing}${count === 1 ? " is" : "s are"}`;

function start(challenge) {
  const rows = challenge.split("/").filter(Boolean);
  return { rows: rows.length, columns: rows[0].length, cells: [...rows.join("")] };
}

// The white cells in line with a cell, up to `reach` steps away.
function inSight({ rows, columns, cells }, cell, reach = Infinity) {
  return SIDES.flatMap(([down, across]) => {
    const found = [];
    let [row, column] = [Math.floor(cell / columns) + down, (cell % columns) + across];
    while (found.length < reach && row >= 0 && row < rows && column >= 0 && column < columns) {
      if (isBlack(cells[row * columns + column])) break;
      found.push(row * columns + column);
      [row, column] = [row + down, column + across];
    }
    return found;
  });
}

const where = (state, test) => state.cells.flatMap((content, cell) => (test(content, cell) ? [cell] : []));

// The cells that some other cell's bulb lights.
const shoneOn = (state) => new Set(where(state, (content) => content === BULB).flatMap((bulb) => inSight(state, bulb)));

// The bulbs that a black cell still needs, or NaN if it has no clue.
const lacking = (state, cell) => state.cells[cell] - inSight(state, cell, 1).filter((side) => state.cells[side] === BULB).length;

function draw(state) {
  const lit = shoneOn(state);
  const cells = state.cells.map((content, cell) => {
    if (content === "#") return { look: "black", name: "black" };
    if (isBlack(content)) {
      const needed = lacking(state, cell);
      const [look, fault] = needed < 0 ? ["wrong", ", with too many bulbs"] : [needed === 0 && content !== "0" ? "met" : "", ""];
      return { look: `black ${look}`, text: content, name: `clue ${content}${fault}` };
    }
    if (content === BULB && lit.has(cell)) return { look: "white bulb wrong", text: "●", name: "a bulb that another lights" };
    if (content === BULB) return { look: "white bulb lit", text: "●", name: "a bulb" };
    const [look, name] = lit.has(cell) ? ["white lit", "lit"] : ["white", "dark"];
    return content === DOT ? { look, text: "×", name: `${name}, and marked` } : { look, name };
  });
  return { rows: state.rows, columns: state.columns, cells };
}

function moves(state) {
  return where(state, (content) => !isBlack(content)).map((cell) => [cell]);
}

// A copy in which each cell of `changes` has its new content.
const changed = (state, changes) => ({ ...state, cells: state.cells.map((content, cell) => changes.get(cell) ?? content) });
const toggled = (state, cell, content) => changed(state, new Map([[cell, state.cells[cell] === content ? EMPTY : content]]));

function play(state, [cell]) {
  return toggled(state, cell, BULB);
}

function mark(state, cell) {
  return isBlack(state.cells[cell]) ? state : toggled(state, cell, DOT);
}

// What keeps this from being a solution, or "" if it is one.
function fault(state) {
  const lit = shoneOn(state);
  const count = (test) => where(state, test).length;
  const dark = count((content, cell) => !isBlack(content) && content !== BULB && !lit.has(cell));
  const short = count((content, cell) => isBlack(content) && lacking(state, cell) > 0);
  if (count((content, cell) => content === BULB && lit.has(cell))) return "Bulbs light each other.";
  if (count((content, cell) => isBlack(content) && lacking(state, cell) < 0)) return "A number has too many bulbs.";
  if (dark) return `${counted(dark, "cell")} dark.`;
  return short ? `${counted(short, "number")} short of bulbs.` : "";
}

function won(state) {
  return fault(state) === "";
}

const progress = (state) => fault(state) || "Solved. Every cell is lit.";
const bulbsOf = (state, solution) => solution.map(([row, column]) => row * state.columns + column);

// First a mistake, and then the first step of the explanation that the reader has not made.
function hint(state, { solution, steps }) {
  const [bulbs, lit] = [new Set(bulbsOf(state, solution)), shoneOn(state)];
  const isWrong = (content, cell) => content === (bulbs.has(cell) ? DOT : BULB);
  const offer = (changes, message, cells = []) => {
    const targets = [...changes.keys()];
    return { cells: [...cells, ...targets], targets, after: changed(state, changes), message };
  };
  const [mistake] = where(state, isWrong);
  if (mistake !== undefined) {
    return offer(new Map([[mistake, EMPTY]]), `This ${bulbs.has(mistake) ? "mark" : "bulb"} is wrong. Take it away.`);
  }
  const isNews = (content, cell) => state.cells[cell] === EMPTY && !lit.has(cell) && (content === BULB || content === DOT);
  for (const { reason, position, cells } of steps) {
    const then = start(position);
    const litThen = shoneOn(then);
    const news = where(then, (content, cell) => isNews(content, cell) && !litThen.has(cell));
    if (news.length && !then.cells.some(isWrong)) return offer(new Map(news.map((cell) => [cell, then.cells[cell]])), reason, cells);
  }
  return offer(new Map([[[...bulbs].find((cell) => state.cells[cell] !== BULB), BULB]]), "A bulb goes here.");
}

function answer(state, solution) {
  return draw(changed(state, new Map(bulbsOf(state, solution).map((cell) => [cell, BULB]))));
}

const extras = { css, mark, hint, progress, answer };
