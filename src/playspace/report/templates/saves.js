// What a reader has done, kept in the browser so that it outlasts the page.
// Each puzzle has a key of its own, so tabs that play different puzzles never write the same one.

// JSON in one of the browser's stores. What that refuses to take lasts as long as the page.
class Store {
  unsaved = new Map();

  constructor(name) {
    this.name = name; // Even looking a store up throws in a sandboxed frame, such as MLflow's.
  }

  get(key) {
    try {
      return JSON.parse(this.unsaved.get(key) ?? window[this.name].getItem(key));
    } catch {
      return null;
    }
  }

  set(key, value) {
    try {
      window[this.name].setItem(key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, JSON.stringify(value));
    }
  }
}

// How to make one text from another: the lengths kept at its two ends, and what goes between.
function spliceBetween(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, tail, after.slice(head, after.length - tail)];
}

// A browser has a few megabytes for all pages, which the whole states of one large puzzle could fill.
function splicesOf(states) {
  const texts = states.map((state) => JSON.stringify(state));
  return texts.slice(1).map((text, before) => spliceBetween(texts[before], text));
}

function statesFrom(first, splices) {
  const texts = [JSON.stringify(first)];
  for (const [head, tail, middle] of splices) {
    const before = texts.at(-1);
    texts.push(before.slice(0, head) + middle + before.slice(before.length - tail));
  }
  return texts.map((text) => JSON.parse(text));
}

// An attempt is the states from a puzzle's start. Each restart begins another.
class Saves {
  lasting = new Store("localStorage");
  ofTab = new Store("sessionStorage");

  constructor(name, puzzles) {
    // It holds {place, solved}. Earlier releases kept their ticks in `solved`, by number.
    this.pageKey = `playspace ${name}`;
    this.keys = puzzles.map(({ challenge, settings }) => `${this.pageKey} ${JSON.stringify([challenge, settings])}`);
  }

  // A tab that is reloaded stays on its own puzzle, and a new one opens the last that any chose.
  get place() {
    const { place } = this.ofTab.get(this.pageKey) ?? this.lasting.get(this.pageKey) ?? {};
    return Number.isInteger(place) && place in this.keys ? place : 0;
  }

  set place(place) {
    this.ofTab.set(this.pageKey, { place });
    this.lasting.set(this.pageKey, { ...this.lasting.get(this.pageKey), place });
  }

  get hasUnsavedMoves() {
    return [...this.lasting.unsaved.keys()].some((key) => key !== this.pageKey);
  }

  standing(index) {
    const saved = this.lasting.get(this.keys[index]);
    if (saved?.solved || this.lasting.get(this.pageKey)?.solved?.includes?.(index)) return "solved";
    return saved?.attempts?.at?.(-1)?.length ? "begun" : "new";
  }

  attempts(index, first) {
    const saved = this.lasting.get(this.keys[index]);
    try {
      // A board.js whose states have changed shape cannot go on from the old ones.
      if (saved?.first === JSON.stringify(first) && saved.attempts.length) {
        return saved.attempts.map((splices) => statesFrom(first, splices));
      }
    } catch {} // What is stored is damaged.
    return [[first]];
  }

  keep(index, attempts, isSolved) {
    const [first, solved] = [JSON.stringify(attempts[0][0]), isSolved || this.standing(index) === "solved"];
    this.lasting.set(this.keys[index], { first, attempts: attempts.map(splicesOf), solved });
  }
}
