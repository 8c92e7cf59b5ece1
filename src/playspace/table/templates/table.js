// A seat's page. The server holds the game, and this shows its latest message.

const RETRY_MS = 1000;
const DOUBLE_CLICK_MS = 350;
const RECENT_MOVES = 3;

const find = (selector) => document.querySelector(selector);
const isAsking = () => find("#turn").ariaBusy === "true";
const link = location.pathname.replace(/\/$/, "");
let message; // The latest.
let narrowed = []; // The picks so far towards a move: each is {among, cells}.
let past; // {number, isBefore, position}, while the player looks at an earlier move.
let beforeOwnMove; // The text of each counter and cell when the player last moved.
let [cursor, lastMoveAt, focusWanted] = [0, -Infinity, undefined];
let listening = new AbortController();

// Browsers allow few connections to one server, so a tab that is out of sight holds none.
async function listen() {
  listening.abort();
  const { signal } = (listening = new AbortController());
  while (!signal.aborted && (!document.hidden || !message)) {
    try {
      const response = await fetch(`${link}/view?after=${message?.version ?? ""}`, { signal });
      if (!response.ok) throw new Error((await response.json()).detail);
      receive(await response.json());
    } catch (error) {
      if (signal.aborted) return;
      find("#refusal").textContent = error instanceof TypeError ? "The table is not answering. Your game is saved." : error.message;
      if (message) message.version = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// It gives true if the server did as it was asked.
async function ask(action, body = {}) {
  if (isAsking()) return false;
  find("#turn").ariaBusy = "true";
  find("#refusal").textContent = "";
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${link}/${action}`, { method: "POST", headers, body: JSON.stringify({ stamp: message.stamp, ...body }) });
    const answer = await response.json();
    if (response.ok) receive(answer);
    else find("#refusal").textContent = answer.detail;
    return response.ok;
  } catch {
    find("#refusal").textContent = "The table is not answering. Try again.";
    return false;
  } finally {
    find("#turn").ariaBusy = "false";
    listen();
  }
}

function receive(news) {
  if (news.edition !== EDITION) return location.reload();
  if (message?.version === "") find("#refusal").textContent = "";
  if (String(news.stamp) !== String(message?.stamp) || !news.moves.length) narrowed = [];
  if (news.number !== message?.number || past?.number > news.log.length) past = beforeOwnMove = undefined;
  message = news;
  show();
}

const actions = {
  make({ choice }, event) {
    if (event.detail > 1 && event.timeStamp - lastMoveAt < DOUBLE_CLICK_MS) return;
    [lastMoveAt, past, beforeOwnMove] = [event.timeStamp, undefined, new Map(readings().map(([key, node]) => [key, node.textContent]))];
    focusWanted = event.target.closest(".board") ? "board" : "moves";
    ask("move", { choice });
  },
  narrow(among) {
    narrowed.push({ among, cells: [] });
    show("moves");
  },
  pickCells(cells, among) {
    narrowed = cells.length ? [{ among, cells }] : [];
    show("board");
  },
  back() {
    narrowed.pop();
    show("moves");
  },
  moveCursor: (cell) => (cursor = cell),
};

async function lookAt(number, isBefore = false) {
  const start = message.log.findLastIndex((move, place) => place < number && move.starts_step);
  const response = await fetch(`${link}/position?moves=${isBefore ? start : number}`);
  if (!response.ok) return (find("#refusal").textContent = (await response.json()).detail);
  past = { number, isBefore, position: await response.json() };
  show();
  find("#past").scrollIntoView({ block: "nearest" });
}

// A part of the page is drawn again only if what it shows has changed, so that focus and scrolling stay.
const drawnFrom = new Map();
function update(selector, inputs, draw) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(selector) === key) return;
  drawnFrom.set(selector, key);
  draw(find(selector));
}

function show(focus) {
  const active = document.activeElement;
  focusWanted = focus ?? focusWanted ?? (active.closest(".board") ? "board" : active.closest("#moves") ? "moves" : undefined);
  showTurn();
  showPosition();
  showHistory();
  showNotices();
  restoreFocus(active, focus !== undefined);
}

// Redrawing takes the focus away. It goes back to the board or the moves, unless the player has put it elsewhere.
function restoreFocus(active, insists) {
  const isParked = !active.isConnected || active === document.body || active === find("#status");
  if (!isParked && !insists && !isAsking()) focusWanted = undefined;
  if (!focusWanted || (!isParked && !insists)) return;
  const onBoard = focusWanted === "board" && !message.is_over && find('.board [tabindex="0"]');
  const target = onBoard || find("#moves input") || find("#moves .choices button");
  (target ?? find("#status")).focus({ preventScroll: true });
  if (target && !isAsking()) focusWanted = undefined;
}

function nameOf(seat) {
  const { name } = message.players[seat];
  const isShared = message.players.filter((each) => each.name === name).length > 1;
  return seat === message.seat ? "You" : isShared ? `${name} in seat ${seat}` : name;
}

const moveInWords = ({ seat, text }) => `${nameOf(seat)}: ${text}`;

function showTurn() {
  const { players, moves, log, hint, seat, is_over } = message;
  const waitedFor = players.filter((each) => each.is_choosing).map(({ name }) => name).join(" and ");
  let status = moves.length ? "Your move" : `Waiting for ${waitedFor}`;
  if (message.picked) status = `You chose ${message.picked}. ${status}`;
  if (is_over) status = message.fault ? "The game has stopped." : message.ending;
  find("#status").textContent = status;
  document.title = `${moves.length ? "● " : ""}${document.title.replace("● ", "")}`;
  document.body.classList.toggle("is-over", is_over);
  find("#number").textContent = `game ${message.number}${message.is_practice ? ", practice" : ""}`;
  find("#advice").textContent = hint ? `The expert's move is “${hint.move}”. Your chance of winning is then ${percent(hint.chance)}.` : "";

  const recent = log.slice(-RECENT_MOVES).map(moveInWords);
  update("#recent", recent, (list) => list.replaceChildren(...recent.map((text) => element("li", {}, text))));
  const choosing = { among: narrowed.at(-1)?.among ?? moves, isNarrowed: narrowed.length > 0, advised: hint?.choice };
  update("#moves", [message.stamp, choosing], (root) => drawChoices(root, choosing, actions));

  const ready = players.filter((each) => each.is_ready).map(({ name }) => name).join(" and ");
  find("#next").textContent = players[seat].is_ready ? "Waiting for the others…" : ready ? `Join ${ready} in a new game` : "New game";
  find("#hint").ariaDisabled = String(!moves.length);
  find("#undo").ariaDisabled = String(!message.can_undo);
  find("#undo").hidden = !message.is_alone;
}

function showPosition() {
  const position = past?.position ?? message.position;
  const [picked, advised] = [narrowed.at(-1)?.cells ?? [], message.hint?.choice];
  find("#past").hidden = !past;
  if (past) find("#past span").textContent = `${past.isBefore ? "Before" : "After"} move ${past.number}, ${moveInWords(message.log[past.number - 1])}`;
  find("#review").hidden = !message.ending;
  const { review, reward, preparing } = message;
  update("#review div", [review, reward, preparing], (root) => drawReview(root, message, lookAt));
  update("#position", [position, message.players, message.moves, message.seat, picked, advised, Boolean(past)], (root) => {
    if (!position) return root.replaceChildren();
    drawPosition(root, position, { players: message.players, seat: message.seat, settings: SETTINGS });
    if (past) return;
    const state = board && position.text !== null ? board.start(position.text, SETTINGS) : undefined;
    const moves = state ? withScriptedCells(message.moves, state) : message.moves;
    find("#help").textContent = state ? helpFor(SETTINGS, state) : "";
    wireCards(root, moves, actions);
    for (const grid of root.querySelectorAll(".board")) {
      if (!moves.some((move) => move.board === grid.dataset.path)) continue;
      wireBoard(grid, moves, { picked, cursor, advised, state }, actions);
      grid.closest("details")?.setAttribute("open", "");
    }
    for (const [key, node] of beforeOwnMove && !state ? readings() : []) node.classList.toggle("changed", beforeOwnMove.get(key) !== node.textContent);
  });
}

// Each counter and cell, with a name that it keeps from one position to the next.
function readings() {
  const counters = [...document.querySelectorAll(".counter")].map((node) => [node.dataset.path, node]);
  const cells = [...document.querySelectorAll(".board")].flatMap((grid) => [...grid.children].map((node, cell) => [`${grid.dataset.path} ${cell}`, node]));
  return [...counters, ...cells];
}

const commentedOn = () => past?.number ?? message.log.length;

function showHistory() {
  const { log, comments, players, seat } = message;
  const quotes = (number) => comments.filter(({ move }) => move === number).map(({ text }) => element("q", {}, text));
  const entry = (move, place) => {
    const notes = [...move.noted, move.stand_in && `${move.stand_in} stood in`, move.is_hinted && "after a hint"].filter(Boolean);
    const ariaCurrent = String(past?.number === place + 1);
    const button = element("button", { type: "button", ariaCurrent, onclick: () => lookAt(place + 1) }, moveInWords(move));
    return element("li", {}, button, element("span", { className: "aside" }, notes.join("; ")), ...quotes(place + 1));
  };
  update("#log", [log, comments, players.map(({ name }) => name), past?.number], (list) => {
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...log.map(entry).reverse());
    if (hadFocus) list.querySelector('[aria-current="true"]')?.focus();
  });
  update("#remarks", comments, (list) => list.replaceChildren(...quotes(0).map((quote) => element("li", {}, quote))));
  // A comment that is half written stays with the move that it was begun on.
  if (!find("#remark").value || past) {
    const number = (find("#comment").dataset.move = commentedOn());
    find("#comment label").textContent = number ? `Comment on move ${number}, ${moveInWords(log[number - 1])}` : "Comment on the game";
  }
  update("#name", players[seat].name, (input) => (input.value = players[seat].name));
}

function showNotices() {
  const { notices, fault, preparing } = message;
  update("#notices", notices, (root) => root.replaceChildren(...notices.map((text) => element("p", {}, text))));
  find("#preparing").textContent = preparing && `${preparing}. You can play meanwhile.`;
  find("#fault").hidden = !fault;
  find("#fault span").textContent = fault?.text ?? "";
  find("#fault code").textContent = fault?.command ?? "";
}

function onPress(selector, act) {
  find(selector).onclick = ({ currentTarget }) => message && currentTarget.ariaDisabled !== "true" && act();
}

onPress("#hint", () => ask("hint"));
onPress("#undo", () => ask("undo"));
onPress("#next", () => (message.is_over || confirm("Leave this game unfinished? It stays saved.")) && ask("next_game"));
onPress("#past button", () => {
  past = undefined;
  show("moves");
});
find("#comment").onsubmit = async (event) => {
  event.preventDefault();
  const move = Math.min(Number(event.target.dataset.move), message.log.length);
  if (await ask("comment", { move, text: find("#remark").value })) find("#remark").value = "";
  show();
};
find("#rename").onsubmit = (event) => {
  event.preventDefault();
  ask("rename", { name: find("#name").value });
};
find("#moves").addEventListener("keydown", (event) => {
  const buttons = [...document.querySelectorAll("#moves .choices button")];
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (event.repeat && event.key === "Enter") event.preventDefault(); // A key that is held must not play on.
  else if (step && (buttons.includes(event.target) || event.key === "ArrowDown")) {
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
  }
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && narrowed.length && actions.back());
document.addEventListener("visibilitychange", listen);
listen();
