// Step through an explained solution on the board, with the buttons, the slider or the arrow keys.

document.querySelectorAll(".lesson").forEach((root) => {
  const [puzzles, find] = [readPuzzles(root), (selector) => root.querySelector(selector)];
  const [chooser, slider, grid] = [find("select"), find("input"), find(".cells")];
  let steps;

  function open() {
    const puzzle = puzzles[chooser.selectedIndex];
    steps = [{ position: puzzle.challenge, cells: [] }, ...stepsOf(puzzle)];
    slider.max = steps.length - 1;
    show(0);
  }

  function show(number) {
    slider.value = number;
    const { reason, position, cells } = steps[slider.valueAsNumber];
    const drawing = board.draw(board.start(position, {}));
    layOut(grid, drawing);
    rule(grid.parentElement, drawing);
    paint(grid, drawing, cells);
    const opening = `The puzzle. Its solution has ${slider.max} step${slider.max === "1" ? "" : "s"}.`;
    find(".reason").textContent = reason === undefined ? opening : `Step ${slider.value} of ${slider.max}. ${reason}`;
  }

  const step = (by) => show(slider.valueAsNumber + by);
  chooser.addEventListener("change", open);
  slider.addEventListener("input", () => step(0));
  root.addEventListener("click", ({ target }) => target.dataset.step && step(Number(target.dataset.step)));
  root.addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && target.dataset.step) step(by);
  });
  open();
});
