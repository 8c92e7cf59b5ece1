// The one player for every puzzle: mouse, touch and keys, undo, hints and watching.

const WATCH_MILLISECONDS = 550;
const SWIPE_PIXELS = 24;
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const SHORTCUTS = { u: "undo", z: "undo", h: "hint", r: "restart", n: "next" };
const STANDINGS = { new: "", begun: " (begun)", solved: " ✓" };

class Player {
  // Progress is saved under `name`. Keys count when they are pressed in `keyboard`.
  constructor(root, name, keyboard = root) {
    this.root = root;
    this.puzzles = readPuzzles(root);
    this.saves = new Saves(name, this.puzzles);
    this.grid = this.find(".cells");
    this.chooser = this.find("select");
    this.chooser.append(...this.puzzles.map(({ name }) => new Option(name)));
    this.describeControls();
    root.addEventListener("click", ({ target }) => this.click(target));
    keyboard.addEventListener("keydown", (event) => this.key(event));
    this.chooser.addEventListener("change", () => this.open(this.chooser.selectedIndex));
    if (board.steer) this.followSwipes();
    if (board.mark) this.grid.addEventListener("contextmenu", (event) => this.markTarget(event));
    this.followOtherTabs();
    addEventListener("beforeunload", (event) => this.saves.hasUnsavedMoves && event.preventDefault());
    this.puzzles.forEach((_, index) => this.label(index));
    this.open(this.saves.place);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get history() {
    return this.attempts.at(-1);
  }

  get state() {
    return this.history.at(-1);
  }

  describeControls() {
    this.find(".pad").hidden = !board.steer;
    this.find('[data-do="toggleMarking"]').hidden = !board.mark;
    this.find(".keys").textContent = [
      board.steer ? "Move with the arrow keys, a swipe or a click." : "Arrow keys move, and Enter picks.",
      board.mark ? "X or a right click marks a cell." : "",
      "U undoes, R restarts, N is the next board. H gives a hint, and H again plays it.",
    ].join(" ");
  }

  open(index) {
    const [puzzle, hadFocus] = [this.puzzles[index], this.grid.contains(document.activeElement)];
    const first = board.start(puzzle.challenge, puzzle.settings);
    const drawing = board.draw(first);
    this.puzzle = { ...puzzle, steps: stepsOf(puzzle) };
    this.hintFor = board.hint ? (state) => board.hint(state, this.puzzle) : searchingHints(first, puzzle.solution);
    Object.assign(this, { index, first, attempts: this.saves.attempts(index, first), cursor: 0 });
    this.timer = clearTimeout(this.timer);
    this.saves.place = this.chooser.selectedIndex = index;
    this.find(".help").textContent = helpFor(puzzle.settings, first);
    this.find(".status").style.minHeight = "";
    layOut(this.grid, drawing, board.steer ? "span" : "button");
    rule(this.find(".ruled"), puzzle.steps.length ? drawing : undefined);
    [...this.grid.children].forEach((child, cell) => (child.dataset.cell = cell));
    if (board.steer) Object.assign(this.grid, { tabIndex: 0, className: "cells steered" });
    this.show();
    if (hadFocus) this.focus();
  }

  label(index) {
    this.chooser.options[index].text = this.puzzles[index].name + STANDINGS[this.saves.standing(index)];
  }

  save(isSolved = false) {
    this.saves.keep(this.index, this.attempts, isSolved);
    this.label(this.index);
    this.find(".unsaved").hidden = !this.saves.hasUnsavedMoves;
  }

  // Tabs on one puzzle share one game, so that neither saves an old position over the other's.
  followOtherTabs() {
    const catchUp = () => {
      const attempts = this.saves.attempts(this.index, this.first);
      if (JSON.stringify(attempts) === JSON.stringify(this.attempts)) return;
      Object.assign(this, { attempts, timer: clearTimeout(this.timer) });
      this.show();
    };
    addEventListener("storage", ({ key }) => {
      const index = this.saves.keys.indexOf(key);
      if (index >= 0) this.label(index);
      if (index === this.index) catchUp();
    });
    // A page that was asleep, or that Back brings out of the browser's cache, has missed those events.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      this.puzzles.forEach((_, index) => this.label(index));
      catchUp();
    });
  }

  focus() {
    (board.steer ? this.grid : this.grid.children[this.cursor]).focus({ preventScroll: true });
  }

  // A long hint would push its button from under the finger, so the page scrolls to hold it there.
  click(target) {
    const { top } = target.getBoundingClientRect();
    this.act(target.dataset);
    if (target.dataset.do) scrollBy(0, target.getBoundingClientRect().top - top);
  }

  // Everything that the reader does comes through here, and stops any watching.
  act({ cell, way, do: action, marks = this.marking }) {
    if ((cell ?? way ?? action) === undefined) return;
    const wasWatching = this.timer !== undefined;
    this.timer = clearTimeout(this.timer);
    if (cell !== undefined) this.cursor = Number(cell);
    if (action) return action === "watch" && wasWatching ? this.show() : this[action]();
    if (board.won(this.state)) return this.show();
    if (way) return this.make(board.steer(this.state, way));
    if (marks) return this.advance(board.mark(this.state, this.cursor));
    return board.pick ? this.make(board.pick(this.state, this.cursor)) : this.pick(this.cursor);
  }

  key(event) {
    const [key, way] = [event.key.toLowerCase(), ARROWS[event.key]];
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (isBrowsers || event.target === this.chooser) return;
    if (key in SHORTCUTS) this.act({ do: SHORTCUTS[key] });
    else if (key === "x" && board.mark) this.act({ cell: this.cursor, marks: true });
    else if (way && board.steer) this.act({ way });
    else if (way) this.moveCursor(way);
    else return;
    event.preventDefault();
  }

  moveCursor(way) {
    const { columns } = board.draw(this.state);
    const [from, cells] = [this.cursor, this.grid.children];
    const to = from + { left: -1, right: 1, up: -columns, down: columns }[way];
    if (cells[to] && this.grid.contains(document.activeElement)) this.cursor = to;
    cells[from].tabIndex = -1;
    cells[this.cursor].tabIndex = 0;
    cells[this.cursor].focus();
  }

  markTarget(event) {
    event.preventDefault();
    this.act({ cell: event.target.dataset.cell, marks: true });
  }

  followSwipes() {
    let from;
    this.grid.addEventListener("pointerdown", (event) => (from = event));
    this.grid.addEventListener("pointerup", ({ clientX, clientY, pointerType }) => {
      const [across, down] = [clientX - from?.clientX, clientY - from?.clientY];
      if (pointerType === "mouse" || !(Math.hypot(across, down) >= SWIPE_PIXELS)) return;
      const sideways = Math.abs(across) > Math.abs(down);
      this.act({ way: sideways ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up" });
    });
  }

  // Gather cells until they make a move.
  pick(cell) {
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
    if (move) this.advance(board.play(this.state, move));
    else this.show({ message: "You cannot go that way." });
  }

  advance(state) {
    if (state !== this.state) this.history.push(state);
    this.save(board.won(state));
    this.show();
  }

  toggleMarking() {
    this.marking = !this.marking;
    this.show();
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    else if (this.attempts.length > 1) this.attempts.pop();
    this.save();
    this.show();
  }

  restart() {
    if (this.history.length > 1) this.attempts.push([this.first]);
    this.save();
    this.show(this.attempts.length > 1 ? { message: "Restarted. Undo brings your moves back." } : {});
  }

  next() {
    this.open((this.index + 1) % this.puzzles.length);
  }

  hint() {
    if (this.offered) this.advance(this.offered);
    else this.show(board.won(this.state) ? {} : this.hintFor(this.state));
  }

  watch() {
    if (board.won(this.state) || !this.hintFor(this.state).after) this.restart();
    const goOn = (state) => {
      if (state !== this.state) this.history.push(state);
      this.save();
      const hint = board.won(this.state) ? {} : this.hintFor(this.state);
      this.timer = hint.after && setTimeout(() => goOn(hint.after), WATCH_MILLISECONDS);
      this.show(hint);
    };
    goOn(this.state);
  }

  progress() {
    if (board.progress) return board.progress(this.state, this.puzzle);
    const [made, options] = [this.history.length - 1, board.moves(this.state).length];
    if (board.won(this.state)) return `Solved in ${made} moves.`;
    return options ? `Move ${made + 1}: ${options} to choose from.` : "No move is left. Undo or restart.";
  }

  // All but `picked` are a hint's.
  show({ picked = [], cells = [], targets = cells, after, message } = {}) {
    Object.assign(this, { picked, offered: after });
    paint(this.grid, board.draw(this.state), cells);
    if (after) targets.forEach((cell) => this.grid.children[cell]?.classList.add("target"));
    this.grid.querySelectorAll("button").forEach((button, cell) => {
      button.tabIndex = cell === this.cursor ? 0 : -1;
      button.ariaPressed = picked.includes(cell);
    });
    const status = this.find(".status");
    status.textContent = message || this.progress();
    status.style.minHeight = `${status.getBoundingClientRect().height}px`; // Were it to shrink, the buttons would jump.
    // A button that was really disabled would lose the focus, and with it the keys.
    this.find('[data-do="undo"]').ariaDisabled = this.history.length === 1 && this.attempts.length === 1;
    this.find('[data-do="toggleMarking"]').ariaPressed = Boolean(this.marking);
    this.find('[data-do="watch"]').textContent = this.timer === undefined ? "Watch it solved" : "Pause";
  }
}
