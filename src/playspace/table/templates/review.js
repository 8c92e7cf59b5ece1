// After the game: a chart of the seat's chance of winning, and the moves that cost most.

const percent = (chance) => `${Math.round(100 * chance)}%`;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function drawReview(root, { review, reward, log, preparing }, lookAt) {
  if (!review?.is_done) {
    let text = preparing ? "The review comes once the expert is ready." : "A review needs the expert.";
    if (review) text = review.fault ? `The review has stopped: ${review.fault}` : `Reviewing move ${review.points.length + 1} of your ${review.total}…`;
    return root.replaceChildren(element("p", { className: "aside" }, text));
  }
  const marked = review.points.filter((point) => point.is_marked).sort((a, b) => b.before - b.after - (a.before - a.after));
  const items = marked.map(({ number, made, best, before, after }) => {
    const text = `Move ${number}, “${made}”, left you ${percent(after)}. With “${best}” you had ${percent(before)}.`;
    return element("li", {}, element("button", { type: "button", onclick: () => lookAt(number, true) }, text));
  });
  const verdict = items.length ? "The moves that cost most:" : "No move of yours cost as much as two points.";
  const method = `As ${review.adviser} judges it, from what you could see. A draw counts as a share of a win.`;
  root.replaceChildren(
    element("div", { className: "chart" }, chart(review.points, marked, log.length, reward)),
    element("p", {}, verdict),
    element("ol", {}, ...items),
    element("p", { className: "aside" }, method),
  );
}

// Places are in percent, so the chart takes any width and its text keeps its size.
function chart(points, marked, moves, reward) {
  const [x, y] = [(number) => `${(100 * number) / moves}%`, (chance) => `${100 * (1 - chance)}%`];
  const course = points.map(({ number, after }) => [number, after]);
  if (points.length) course.unshift([0, points[0].before]);
  if (reward !== null) course.push([moves, reward]);
  const rules = [0, 0.5, 1].flatMap((level) => [
    shape("line", { x1: 0, x2: "100%", y1: y(level), y2: y(level) }),
    shape("text", { x: -6, y: y(level), dy: 4, "text-anchor": "end" }, percent(level)),
  ]);
  const ends = [
    shape("text", { x: 0, y: "100%", dy: 20 }, "the start"),
    shape("text", { x: "100%", y: "100%", dy: 20, "text-anchor": "end" }, `move ${moves}`),
  ];
  const lines = course.slice(1).map(([number, chance], step) =>
    shape("line", { class: "chance", x1: x(course[step][0]), y1: y(course[step][1]), x2: x(number), y2: y(chance) }));
  const marks = marked.flatMap(({ number, before, after }, rank) => [
    shape("line", { class: "drop", x1: x(number), x2: x(number), y1: y(before), y2: y(after) }),
    shape("circle", { cx: x(number), cy: y(after), r: 9 }),
    shape("text", { class: "mark", x: x(number), y: y(after), dy: 4 }, String(rank + 1)),
  ]);
  return shape("svg", { role: "img", "aria-label": "Your chance of winning after each of your moves" }, ...rules, ...ends, ...lines, ...marks);
}
