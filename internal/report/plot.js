
// The plots of the runs that came to an end. showRow leads from a point to the table.
function showPlots(showRow) {
  const rows = data.rows.filter((row) => row.steps !== undefined);
  $("#plots").hidden = rows.length === 0;
  if (rows.length === 0) return;
  for (const key of ["steps", "actions"]) {
    const svg = $("#" + key), draw = () => plot(svg, rows, key, showRow);
    draw();
    new ResizeObserver(draw).observe(svg); // a scaled drawing would have unreadable labels on a phone
  }
}

// logAxis spans round numbers, and maps them to the pixels from..to.
function logAxis(values, from, to) {
  const least = Math.max(values.reduce((a, b) => Math.min(a, b)), 1), most = values.reduce((a, b) => Math.max(a, b), 1);
  const factors = most / least > 100 ? [1] : [1, 2, 5];
  const round = Array.from({ length: 20 }, (_, power) => factors.map((factor) => factor * 10 ** power)).flat();
  const low = round.findLast((tick) => tick <= least), high = round.find((tick) => tick >= most && tick > low);
  const at = (v) => from + ((to - from) * Math.log(Math.max(v, 1) / low)) / Math.log(high / low);
  return { at, ticks: round.filter((tick) => low <= tick && tick <= high) };
}

function plot(svg, rows, key, showRow) {
  const { width, height } = svg.getBoundingClientRect();
  const left = 44, right = width - 18, top = 10, bottom = height - 40;
  const x = logAxis(rows.map((row) => row.objects), left, right), y = logAxis(rows.map((row) => row[key]), bottom, top);
  const short = new Intl.NumberFormat("en", { notation: "compact" }).format;
  svg.replaceChildren();
  for (const tick of x.ticks) {
    add(svg, "line", "", { x1: x.at(tick), x2: x.at(tick), y1: top, y2: bottom });
    add(svg, "text", short(tick), { x: x.at(tick), y: bottom + 17, "text-anchor": "middle" });
  }
  for (const tick of y.ticks) {
    add(svg, "line", "", { x1: left, x2: right, y1: y.at(tick), y2: y.at(tick) });
    add(svg, "text", short(tick), { x: left - 7, y: y.at(tick) + 4, "text-anchor": "end" });
  }
  add(svg, "text", "objects", { x: (left + right) / 2, y: height - 5, "text-anchor": "middle" });
  const points = rows.map((row) => ({ row, x: x.at(row.objects), y: y.at(row[key]) }));
  // One path of distinct dots for each colour stays quick with any number of problems.
  for (const bad of [false, true]) {
    const dots = new Set(points.filter((p) => failed(p.row) === bad).map((p) => `M${Math.round(p.x)} ${Math.round(p.y)}h0`));
    add(svg, "path", "", { d: [...dots].join(""), class: bad ? "bad" : "" });
  }
  offerPoints(svg, points, key, showRow);
}

// nearest returns the points that share the place closest to a pointer, failures first as they are drawn on top.
function nearest(points, x, y) {
  const reach = 24; // pixels: half a fingertip
  const distance = (p) => Math.hypot(p.x - x, p.y - y);
  const best = points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  if (distance(best) > reach) return [];
  return points.filter((p) => p.x === best.x && p.y === best.y).sort((a, b) => failed(b.row) - failed(a.row));
}

// offerPoints names the point under the mouse, and a click leads to its row.
// A finger cannot hover, so its tap names the point, and the name leads on.
function offerPoints(svg, points, key, showRow) {
  const ring = add(svg, "circle"), caption = svg.nextElementSibling;
  const name = (event) => {
    const box = svg.getBoundingClientRect(), [point, ...others] = nearest(points, event.clientX - box.left, event.clientY - box.top);
    svg.classList.toggle("pointing", Boolean(point));
    if (!point) return null;
    const row = point.row;
    for (const [attribute, value] of Object.entries({ cx: point.x, cy: point.y, r: 7 })) ring.setAttribute(attribute, value);
    caption.replaceChildren();
    const link = add(caption, "a", "", { href: "#problems" });
    addName(link, row.file);
    link.onclick = (click) => {
      click.preventDefault();
      showRow(row);
    };
    caption.append(`: ${statusOf(row)}, ${plural(row.objects, "object")}, ${plural(row[key], key === "steps" ? "step" : "action")}`);
    if (others.length) caption.append(` (and ${format(others.length)} more here)`);
    return row;
  };
  svg.onpointermove = (event) => {
    if (event.pointerType === "mouse") name(event);
  };
  svg.onpointerup = (event) => {
    const row = name(event);
    if (row && event.pointerType === "mouse" && event.button === 0) showRow(row);
  };
}
