// Number the rows and columns of a board, for explanations that name its cells.

const MOST_NUMBERED = 20; // A wider board numbers every fifth column, since a phone has no room for more.

// `frame` is a `.ruled` that holds a board. With no drawing it shows no numbers.
function rule(frame, drawing) {
  frame.classList.toggle("numbered", Boolean(drawing));
  frame.querySelectorAll(".ruler").forEach((ruler) => ruler.remove());
  if (!drawing) return;
  const { rows, columns, cells } = drawing;
  const lines = cells.length / columns;
  const every = columns > MOST_NUMBERED ? 5 : 1;
  const across = Array.from({ length: columns }, (_, column) =>
    element("span", {}, column === 0 || (column + 1) % every === 0 ? column + 1 : ""),
  );
  const down = Array.from({ length: lines }, (_, line) =>
    element("span", { className: lines > rows && line % rows === 0 ? "new-layer" : "" }, (line % rows) + 1),
  );
  frame.style.setProperty("--columns", columns);
  frame.style.setProperty("--lines", lines);
  frame.append(
    element("div", { className: "ruler across", ariaHidden: true }, ...across),
    element("div", { className: "ruler down", ariaHidden: true }, ...down),
  );
}
