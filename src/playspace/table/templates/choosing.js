// The buttons for a seat's moves. Among many, the player picks a kind, then a subject, then a target.

const FEW_LETTERS = 160; // In all the moves, for them to be shown at once.
const MANY_CHOICES = 24; // Get a box to narrow them.
const MOST_SHOWN = 300;

const spoken = (words) => words.filter(Boolean).join(" ");

// `among` is the moves that are left after the player's picks so far.
function drawChoices(root, { among, isNarrowed, advised }, { make, narrow, back }) {
  const choices = choicesAmong(among);
  const start = sharedStart(choices.map(({ text }) => text));
  const list = element("p", { className: "buttons choices" });
  const button = ({ text, moves }) => {
    const made = element("button", { type: "button", ariaLabel: text }, text.slice(start.length));
    made.classList.toggle("more", moves.length > 1);
    made.classList.toggle("advised", moves.some(({ choice }) => choice === advised));
    made.onclick = (event) => (moves.length > 1 ? narrow(moves) : make(moves[0], event));
    return made;
  };
  const fill = (wanted) => {
    const found = choices.filter(({ text }) => text.toLowerCase().includes(wanted.trim().toLowerCase()));
    list.replaceChildren(...(start ? [element("span", {}, start)] : []), ...found.slice(0, MOST_SHOWN).map(button));
    if (found.length > MOST_SHOWN) list.append(`and ${found.length - MOST_SHOWN} more: type to narrow them`);
  };
  const tools = element("p", { className: "buttons" });
  if (isNarrowed) tools.append(element("button", { type: "button", className: "back", onclick: back }, "← Back"));
  if (choices.length > MANY_CHOICES) {
    const [placeholder, ariaLabel] = Array(2).fill(`Find among ${choices.length}`);
    tools.append(element("input", { type: "search", placeholder, ariaLabel, oninput: ({ target }) => fill(target.value) }));
  }
  fill("");
  root.replaceChildren(...(tools.children.length ? [tools] : []), ...(among.length ? [list] : []));
}

// The moves, grouped by their words as far as the first in which any differ.
function choicesAmong(moves) {
  const place = [0, 1, 2].find((at) => moves.some(({ words }) => words[at] !== moves[0].words[at]));
  const letters = moves.reduce((total, { words }) => total + spoken(words).length, 0);
  if (letters <= FEW_LETTERS || place === undefined) return numbered(moves);
  const groups = new Map();
  for (const move of moves) {
    const text = spoken(move.words.slice(0, place + 1));
    if (!groups.has(text)) groups.set(text, []);
    groups.get(text).push(move);
  }
  if (groups.size === 1) return numbered(moves);
  return [...groups].map(([text, group]) => ({ text: group.length > 1 ? text : spoken(group[0].words), moves: group }));
}

// The whole words that several choices start with, which are then said once.
function sharedStart(texts) {
  if (texts.length < 3) return "";
  const words = texts[0].split(" ");
  const shares = (count) => texts.every((text) => text.startsWith(`${words.slice(0, count).join(" ")} `));
  let count = words.findIndex((_, place) => !shares(place + 1));
  while (count > 0 && /^-?\d+$/.test(words[count - 1])) count--; // It may be half of a place on a board.
  return count > 0 ? `${words.slice(0, count).join(" ")} ` : "";
}

// A game's names for two moves may be the same.
function numbered(moves) {
  const seen = new Map();
  return moves.map((move) => {
    const text = spoken(move.words) || "(no name)";
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return { text: seen.get(text) > 1 ? `${text} (${seen.get(text)})` : text, moves: [move] };
  });
}
