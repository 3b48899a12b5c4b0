"use strict";
const $ = (selector) => document.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const format = new Intl.NumberFormat("en").format;

function add(parent, tag, text = "", attributes = {}) {
  const node = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  node.textContent = text;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function showCode() {
  const most = data.code.reduce((most, line) => Math.max(most, line.runs), 1);
  return data.code.map((line, i) => {
    const row = add($("#code tbody"), "tr");
    add(row, "td", i + 1, { class: "number" });
    const runs = add(row, "td", line.runs === null ? "" : format(line.runs), { class: line.runs === 0 ? "number bad" : "number" });
    const heat = (100 * Math.log1p(line.runs)) / Math.log1p(most);
    runs.style.background = `linear-gradient(to left, var(--heat) ${heat}%, transparent ${heat}%)`;
    add(row, "td", line.text);
    return row;
  });
}

function showTrace(lines) {
  $("#failure").textContent = data.failure;
  const trace = data.trace, position = $("#position");
  if (!trace) return;
  $("#trace").hidden = false;
  position.max = trace.length - 1;
  const go = (i) => {
    position.value = i; // which clamps it
    const at = position.valueAsNumber, step = trace[at];
    $("#code .current")?.classList.remove("current");
    lines[step.line - 1]?.classList.add("current");
    $("#now").textContent = [
      `step ${at + 1} of ${data.cut ? "the first " : ""}${format(trace.length)}, line ${step.line}`,
      ...(step.pointers ?? []).map((p) => `${p.pointer} = ${p.object}`),
      ...(step.actions ?? []).map((action) => `applied ${action}`),
      ...(step.undone ? [`undid the last ${step.undone}`] : []),
      step.skipped ? `skipped ${step.skipped}` : "",
    ].join("\n");
    const top = lines[step.line - 1]?.offsetTop ?? 0;
    $("#listing").scrollTop = top - $("#listing").clientHeight / 2;
  };
  position.oninput = () => go(position.valueAsNumber);
  $("#back").onclick = () => go(position.valueAsNumber - 1);
  $("#forward").onclick = () => go(position.valueAsNumber + 1);
  $("#action").onclick = () => {
    const next = trace.findIndex((step, i) => i > position.valueAsNumber && (step.actions || step.skipped || step.undone));
    go(next < 0 ? trace.length - 1 : next);
  };
  go(0);
}

// logAxis spans whole powers of ten, and maps them to the pixels from..to.
function logAxis(values, from, to) {
  const logs = values.map((v) => Math.log10(Math.max(v, 1)));
  const low = Math.floor(logs.reduce((a, b) => Math.min(a, b), logs[0] ?? 0));
  const high = Math.max(Math.ceil(logs.reduce((a, b) => Math.max(a, b), 0)), low + 1);
  const at = (v) => Math.round(from + ((to - from) * (Math.log10(Math.max(v, 1)) - low)) / (high - low));
  return { at, ticks: Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i)) };
}

function plot(key) {
  const svg = $("#" + key), rows = data.rows.filter((r) => r.status !== "unreadable" && r.status !== "not run");
  const x = logAxis(rows.map((r) => r.objects), 50, 500), y = logAxis(rows.map((r) => r[key]), 260, 10);
  const short = new Intl.NumberFormat("en", { notation: "compact" }).format;
  for (const tick of x.ticks) {
    add(svg, "line", "", { x1: x.at(tick), x2: x.at(tick), y1: 10, y2: 260 });
    add(svg, "text", short(tick), { x: x.at(tick), y: 277, "text-anchor": "middle" });
  }
  for (const tick of y.ticks) {
    add(svg, "line", "", { x1: 50, x2: 500, y1: y.at(tick), y2: y.at(tick) });
    add(svg, "text", short(tick), { x: 43, y: y.at(tick) + 4, "text-anchor": "end" });
  }
  add(svg, "text", "objects", { x: 275, y: 295, "text-anchor": "middle" });
  // One path of distinct dots for each colour stays quick with any number of problems.
  for (const solved of [true, false]) {
    const dots = new Set(rows.filter((r) => (r.status === "solved") === solved).map((r) => `M${x.at(r.objects)} ${y.at(r[key])}h0`));
    add(svg, "path", "", { d: [...dots].join(""), class: solved ? "" : "bad" });
  }
}

function showTable() {
  const pageSize = 100, compareText = new Intl.Collator("en", { numeric: true }).compare;
  const columns = { file: "file", status: "status", objects: "objects", actions: "plan length", steps: "steps", reason: "reason" };
  const numeric = (key) => typeof data.rows[0]?.[key] === "number";
  let first = 0;
  const draw = (from) => {
    const wanted = $("#filter").value.toLowerCase();
    const rows = data.rows.filter((r) => `${r.file} ${r.status} ${r.reason ?? ""}`.toLowerCase().includes(wanted));
    first = from;
    $("#results tbody").replaceChildren();
    for (const r of rows.slice(first, first + pageSize)) {
      const row = add($("#results tbody"), "tr", "", { class: r.status === "solved" ? "" : "bad" });
      for (const key in columns) add(row, "td", numeric(key) ? format(r[key]) : (r[key] ?? ""), { class: numeric(key) ? "number" : "" });
    }
    const last = Math.min(first + pageSize, rows.length);
    $("#shown").textContent = rows.length ? `${format(first + 1)} to ${format(last)} of ${format(rows.length)}` : "none";
    $("#previous").disabled = first === 0;
    $("#next").disabled = last === rows.length;
  };
  for (const key in columns) {
    const head = add($("#results thead tr"), "th", "", { class: numeric(key) ? "number" : "" });
    add(head, "button", columns[key], { id: "by-" + key }).onclick = () => {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      $("th[aria-sort]")?.removeAttribute("aria-sort");
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      data.rows.sort(numeric(key) ? (a, b) => sign * (a[key] - b[key]) : (a, b) => sign * compareText(a[key] ?? "", b[key] ?? ""));
      draw(0);
    };
  }
  $("#filter").oninput = () => draw(0);
  $("#previous").onclick = () => draw(first - pageSize);
  $("#next").onclick = () => draw(first + pageSize);
  draw(0);
}

document.title = $("#title").textContent = data.title;
$("#summary").textContent = data.summary;
showTrace(showCode());
plot("steps");
plot("actions");
showTable();
