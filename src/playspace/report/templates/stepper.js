// Step through recorded games, with the buttons, the slider or the arrow keys.

document.querySelectorAll(".stepper").forEach((root) => {
  const find = (selector) => root.querySelector(selector);
  const games = JSON.parse(find("script").textContent);
  const [chooser, slider] = [find("select"), find("input")];

  function show(move) {
    const { frames, command } = games[chooser.selectedIndex];
    slider.max = frames.length - 1;
    slider.value = move;
    const [caption, position] = frames[slider.valueAsNumber];
    find(".status").textContent = caption;
    find(".position").textContent = position;
    find("code").textContent = command;
  }

  const step = (by) => show(slider.valueAsNumber + by);
  chooser.addEventListener("change", () => show(0));
  slider.addEventListener("input", () => step(0));
  root.addEventListener("click", ({ target }) => target.dataset.step && step(Number(target.dataset.step)));
  root.addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && target.dataset.step) step(by);
  });
  show(0);
});
