// The one player for every puzzle: picking, keys, undo, hints and watching.
// The page defines COLOURS, and `board` from the game's board.js.
// A move is the list of cells that the reader picks.

const HINT_NODES = 30000;
const WATCH_MILLISECONDS = 550;

const sameMove = (a, b) => a.length === b.length && a.every((cell) => b.includes(cell));

// Depth-first search that tries the known solution's moves first, and restarts with growing
// allowances. It gives the moves that win, "dead", or "unknown" once its nodes are spent.
function findSolution(from, known) {
  const dead = new Set();
  let nodes = 0;
  function descend(state, limit) {
    if (board.won(state)) return [];
    const key = JSON.stringify(state);
    if (dead.has(key)) return "dead";
    if (++nodes > limit) return "unknown";
    const ranked = board.moves(state).map((move) => ({
      move,
      rank: Math.random() - known.some((each) => sameMove(each, move)),
    }));
    for (const { move } of ranked.sort((a, b) => a.rank - b.rank)) {
      const rest = descend(board.play(state, move), limit);
      if (rest !== "dead") return rest === "unknown" ? rest : [move, ...rest];
    }
    dead.add(key);
    return "dead";
  }
  let result = "unknown";
  for (let allowance = 200; result === "unknown" && nodes < HINT_NODES; allowance *= 1.2) {
    result = descend(from, nodes + allowance);
  }
  return result;
}

class Player {
  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.puzzles = JSON.parse(this.find("script").textContent);
    this.grid = this.find(".cells");
    this.find(".help").textContent = board.help;
    root.addEventListener("click", (event) => this.click(event.target.dataset));
    root.addEventListener("keydown", (event) => this.key(event));
    this.open(0);
  }

  get state() {
    return this.history.at(-1);
  }

  open(index) {
    this.index = index;
    const { name, challenge, solution } = this.puzzles[index];
    Object.assign(this, { solution, history: [board.start(challenge)], picked: [], cursor: 0 });
    const { rows, columns, cells } = board.draw(this.state);
    this.columns = columns;
    this.grid.style.setProperty("--columns", columns);
    this.grid.replaceChildren(...cells.map(() => document.createElement("button")));
    [...this.grid.children].forEach((button, cell) => {
      button.dataset.cell = cell;
      button.dataset.newLayer = cell >= columns && Math.floor(cell / columns) % rows === 0;
    });
    this.find(".name").textContent = name;
    this.show();
  }

  click({ cell, do: action }) {
    if (cell === undefined && action === undefined) return;
    const wasWatching = this.timer !== undefined;
    this.timer = clearTimeout(this.timer);
    if (cell !== undefined) this.pick(Number(cell));
    else if (action === "watch" && wasWatching) this.show();
    else this[action]();
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns };
    const action = { u: "undo", h: "hint" }[event.key.toLowerCase()];
    if (action) {
      this.click({ do: action });
    } else if (event.key in steps && event.target.dataset.cell !== undefined) {
      event.preventDefault();
      const target = this.grid.children[Number(event.target.dataset.cell) + steps[event.key]];
      if (target) [event.target.tabIndex, target.tabIndex] = [-1, 0];
      target?.focus();
    }
  }

  pick(cell) {
    this.cursor = cell;
    const again = this.picked.includes(cell);
    const picked = again ? this.picked.filter((each) => each !== cell) : [...this.picked, cell];
    const moves = board.moves(this.state);
    const begins = (cells) => moves.some((move) => cells.every((each) => move.includes(each)));
    const move = moves.find((each) => sameMove(each, picked));
    if (move) return this.make(move);
    if (begins(picked)) return this.show({ picked });
    if (begins([cell])) return this.show({ picked: [cell], message: "Those do not make a move." });
    return this.show({ message: moves.length ? "No move uses that cell now." : "" });
  }

  make(move) {
    this.history.push(board.play(this.state, move));
    this.show();
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    this.show();
  }

  restart() {
    this.open(this.index);
  }

  next() {
    this.open((this.index + 1) % this.puzzles.length);
  }

  // The moves that win from here, or what `findSolution` says instead.
  plan() {
    const found = findSolution(this.state, this.solution);
    if (Array.isArray(found)) this.solution = found;
    return found;
  }

  hint() {
    const found = this.plan();
    if (found === "dead") this.show({ message: "This can no longer be solved. Undo a move." });
    else if (found === "unknown") this.show({ message: "No way on was found. Try undoing a move." });
    else this.show({ hinted: found[0], message: found.length ? "The marked move leads to a win." : "" });
  }

  watch() {
    if (board.won(this.state) || !Array.isArray(this.plan())) this.restart();
    const advance = ([move, ...rest]) => {
      this.timer = move && setTimeout(() => {
        this.history.push(board.play(this.state, move));
        advance(rest);
      }, WATCH_MILLISECONDS);
      this.show({ hinted: move });
    };
    advance(this.solution);
  }

  show({ picked = [], hinted = [], message = "" } = {}) {
    this.picked = picked;
    board.draw(this.state).cells.forEach(({ text = "", colour = 0, name }, cell) => {
      const button = this.grid.children[cell];
      button.textContent = text;
      button.className = `colour${colour % COLOURS}`;
      button.classList.toggle("hinted", hinted.includes(cell));
      button.classList.toggle("new-layer", button.dataset.newLayer === "true");
      button.tabIndex = cell === this.cursor ? 0 : -1;
      button.setAttribute("aria-pressed", picked.includes(cell));
      const place = `row ${Math.floor(cell / this.columns) + 1}, column ${(cell % this.columns) + 1}`;
      button.setAttribute("aria-label", `${place}: ${name}`);
    });
    const made = this.history.length - 1;
    const options = board.moves(this.state).length;
    const progress = options ? `Move ${made + 1}: ${options} to choose from.` : "No move is left. Undo or restart.";
    this.find(".status").textContent = board.won(this.state) ? `Solved in ${made} moves.` : message || progress;
    this.find('[data-do="undo"]').disabled = made === 0;
    this.find('[data-do="watch"]').textContent = this.timer === undefined ? "Watch it solved" : "Pause";
  }
}

document.querySelectorAll(".player").forEach((root) => new Player(root));
