// BoxOff for the player in reports. A state is {rows, columns, cells}, and a move is two cells.

const RULES = "Pick two pieces of one colour that span a box with no other piece in it. Clear the board to win.";
const SOLID = "The grids are the layers of one solid, each lying on the next. A box may reach through several layers.";
const SHAPES = ["●", "◆", "▲", "■", "★", "✚", "▼", "♥"];

const help = (settings, { rows, columns, cells }) => (cells.length > rows * columns ? `${RULES} ${SOLID}` : RULES);

function start(challenge) {
  const rows = challenge.split("|")[0].split("/").filter(Boolean);
  const cells = [...challenge.replace(/[/|]/g, "")];
  const colours = [...new Set(cells)].filter((cell) => cell !== ".").sort();
  return { rows: rows.length, columns: rows[0].length, cells: cells.map((c) => colours.indexOf(c)) };
}

function draw(state) {
  const cells = state.cells.map((colour) =>
    colour < 0
      ? { name: "empty" }
      : { colour, text: SHAPES[colour] ?? String(colour + 1), name: `colour ${colour + 1}` },
  );
  return { rows: state.rows, columns: state.columns, cells };
}

function moves(state) {
  const found = [];
  state.cells.forEach((colour, a) => {
    for (let b = a + 1; colour >= 0 && b < state.cells.length; b++) {
      if (state.cells[b] === colour && boxIsEmpty(state, a, b)) found.push([a, b]);
    }
  });
  return found;
}

function play(state, move) {
  return { ...state, cells: state.cells.map((colour, cell) => (move.includes(cell) ? -1 : colour)) };
}

function won(state) {
  return state.cells.every((colour) => colour < 0);
}

function boxIsEmpty({ rows, columns, cells }, a, b) {
  const span = (axis) => [Math.min(axis(a), axis(b)), Math.max(axis(a), axis(b))];
  const [front, back] = span((cell) => Math.floor(cell / (rows * columns)));
  const [top, bottom] = span((cell) => Math.floor(cell / columns) % rows);
  const [left, right] = span((cell) => cell % columns);
  for (let layer = front; layer <= back; layer++) {
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = (layer * rows + row) * columns + column;
        if (cells[cell] >= 0 && cell !== a && cell !== b) return false;
      }
    }
  }
  return true;
}
