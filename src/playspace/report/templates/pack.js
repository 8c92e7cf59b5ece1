// A pack: the player, and the sheets that are printed.

const SHEET_COLUMNS = { puzzles: 15, solutions: 25 }; // Wider boards get a line to themselves.

// The board with the number of the move that takes each cell.
function numberedAnswer(state, solution) {
  const drawing = board.draw(state);
  const cells = drawing.cells.map((cell) => ({ ...cell }));
  solution?.forEach((move, index) => move.forEach((cell) => (cells[cell].note = index + 1)));
  return { ...drawing, cells };
}

// Paper hides nothing, so a sheet's boards get no settings.
function fillSheets(puzzles) {
  const drawers = { puzzles: (state) => board.draw(state), solutions: board.answer ?? numberedAnswer };
  document.querySelector("#puzzles .rules").textContent = helpFor({}, board.start(puzzles[0].challenge, {}));
  for (const [sheet, drawer] of Object.entries(drawers)) {
    const figures = puzzles.map(({ challenge, solution }, index) => {
      const [drawing, grid] = [drawer(board.start(challenge, {}), solution), element("div", { className: "cells" })];
      layOut(grid, drawing);
      paint(grid, drawing);
      const caption = element("figcaption", {}, element("b", {}, `${index + 1}.`), ` ${drawing.caption ?? ""}`);
      return element("figure", { className: drawing.columns > SHEET_COLUMNS[sheet] ? "wide" : "" }, caption, grid);
    });
    document.querySelector(`#${sheet} .boards`).append(...figures);
  }
}

const player = new Player(document.querySelector(".player"), document.querySelector("#command").textContent, document);
player.chooser.addEventListener("change", () => player.focus());
document.querySelector("#print").addEventListener("click", () => print());
fillSheets(player.puzzles);
