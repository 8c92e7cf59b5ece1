// Step through recorded games, with the buttons, the slider or the arrow keys.

document.querySelectorAll(".stepper").forEach((root) => {
  const find = (selector) => root.querySelector(selector);
  const games = JSON.parse(find("script").textContent);
  const [chooser, slider] = [find("select"), find("input")];

  // Positions share most of their parts, so each value is stored once, and named by its place.
  function unpacked(values, place) {
    const value = values[place];
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((each) => unpacked(values, each));
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, unpacked(values, each)]));
  }

  function show(move) {
    const { frames, values, command, players, settings } = games[chooser.selectedIndex];
    slider.max = frames.length - 1;
    slider.value = move;
    const [caption, position] = frames[slider.valueAsNumber];
    find(".status").textContent = caption;
    drawPosition(find(".position"), unpacked(values, position), { players: players.map((name) => ({ name })), settings });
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
