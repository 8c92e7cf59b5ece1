// Make moves on the drawing: by a card that a move names, or by the cells of a board.

const WAYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

function asButton(node, tabIndex, onclick) {
  Object.assign(node, { role: "button", tabIndex, onclick });
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) node.click();
  });
}

// A card stands for the moves that name it. A click makes the move only if the choice is plainly among the hand.
function wireCards(root, moves, { make, narrow }) {
  const isNamed = (card) => Number.isNaN(Number(card.dataset.name)); // A number may be a count or a place.
  const cards = (where) => [...root.querySelectorAll(`${where} .card[data-name]`)].filter(isNamed);
  const [held, offered] = [cards(".own .hand"), cards(".middle")];
  const isHeld = (name) => held.some((card) => card.dataset.name === name);
  const isFromHand = moves.every(({ words }) => !words[1] || isHeld(words[1]));
  const inMiddle = new Set(offered.map((card) => card.dataset.name));
  for (const card of isFromHand ? held : [...held.filter((each) => !inMiddle.has(each.dataset.name)), ...offered]) {
    const found = moves.filter(({ words }) => (words[1] || words[0]) === card.dataset.name);
    if (found.length) asButton(card, 0, (event) => (isFromHand && found.length === 1 ? make(found[0], event) : narrow(found)));
  }
}

// `picked` holds the cells that have been clicked towards a move, and `cursor` the one for the keyboard.
function wireBoard(grid, moves, { picked, cursor, advised, state }, { make, pickCells, moveCursor }) {
  const columns = Number(grid.style.getPropertyValue("--columns"));
  const own = moves.filter((move) => move.board === grid.dataset.path);
  const has = (move, cell) => move.cells.includes(cell) || (move.is_column && move.cells[0] % columns === cell % columns);
  const byCells = (cells) => cells && own.find((move) => String(move.cells) === String(cells));

  function click(cell, event) {
    moveCursor(cell);
    const direct = state && byCells(board.pick?.(state, cell));
    if (direct) return make(direct, event);
    const fitting = (cells) => own.filter((move) => cells.every((each) => has(move, each)));
    const longer = picked.includes(cell) ? picked.filter((each) => each !== cell) : [...picked, cell];
    const cells = fitting(longer).length ? longer : fitting([cell]).length ? [cell] : [];
    const found = fitting(cells);
    if (found.length === 1 && found[0].cells.length === cells.length) make(found[0], event);
    else pickCells(cells, cells.length ? found : moves);
  }

  [...grid.children].forEach((node, cell) => {
    asButton(node, cell === Math.min(cursor, grid.children.length - 1) ? 0 : -1, (event) => click(cell, event));
    const through = own.filter((move) => move.cells.includes(cell) && picked.every((each) => has(move, each)));
    node.classList.toggle("open", through.length > 0 && !state);
    node.classList.toggle("advised", through.some(({ choice }) => choice === advised));
    if (picked.includes(cell)) node.ariaPressed = "true";
  });
  grid.onkeydown = (event) => {
    const way = WAYS[event.key];
    if (!way) return;
    event.preventDefault();
    if (state && board.steer) {
      const move = byCells(board.steer(state, way));
      return move && make(move, event);
    }
    const from = [...grid.children].indexOf(event.target);
    const to = from + { left: -1, right: 1, up: -columns, down: columns }[way];
    const staysInRow = Math.floor(from / columns) === Math.floor(to / columns);
    if (!grid.children[to] || (!staysInRow && (way === "left" || way === "right"))) return;
    [event.target.tabIndex, grid.children[to].tabIndex] = [-1, 0];
    grid.children[to].focus();
    moveCursor(to);
  };
}

// A board.js has moves of its own. Each is the legal move that leads to a board that looks the same.
function withScriptedCells(moves, state) {
  const cellsByLook = new Map(board.moves(state).map((cells) => [lookOf(board.play(state, cells)), cells]));
  return moves.map((move) => {
    const cells = move.leads_to !== undefined && cellsByLook.get(lookOf(board.start(move.leads_to, SETTINGS)));
    return { ...move, board: cells ? "" : undefined, cells };
  });
}

// Which cells hold the same as which. Colours may be numbered afresh for each position.
function lookOf(state) {
  const first = new Map();
  return String(board.draw(state).cells.map(({ name }, cell) => first.get(name) ?? first.set(name, cell).get(name)));
}
