"use strict";
// What all parts of the page share, and its head: the totals and the failure.
const $ = (selector) => document.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const format = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;
const plural = (n, noun) => `${format(n)} ${noun}${n === 1 ? "" : "s"}`;

const unfinished = (row) => row.status === "interrupted" || row.status === "not run";
const failed = (row) => row.status !== "solved" && !unfinished(row);
const statusOf = (row) => (row.shuffled ? `${row.status}, shuffled` : row.status);

function add(parent, tag, text = "", attributes = {}) {
  const node = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  node.textContent = text;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function reveal(selector, text) {
  $(selector).hidden = false;
  $(selector).append(text ?? "");
  return $(selector);
}

// addName lets a path break after its slashes, and a listing's call after its commas.
function addName(parent, name) {
  for (const part of name.split(/(?<=[/\\]|,(?! ))/)) parent.append(part, document.createElement("wbr"));
}

// addText adds one line of code or of a diagnosis, which keeps its indentation when it wraps.
function addText(parent, text) {
  const indent = text.match(/^[ \t]*/)[0], line = add(parent, "div", "", { class: "text" });
  line.style.setProperty("--spaces", indent.replaceAll("\t", "    ").length);
  if (indent) add(line, "span", indent);
  addName(line, text.slice(indent.length));
  return line;
}

function showSummary() {
  document.title = data.title;
  addName($("#title"), data.title);
  const counts = new Map();
  for (const row of data.rows) counts.set(row.status, (counts.get(row.status) ?? 0) + 1);
  if (data.unlisted) counts.set("not run", (counts.get("not run") ?? 0) + data.unlisted);
  const solved = `solved ${format(counts.get("solved") ?? 0)} of ${format(data.rows.length + data.unlisted)}`;
  counts.delete("solved");
  $("#summary").textContent = [solved, ...[...counts].map(([status, n]) => `${format(n)} ${status}`)].join(", ");
  $("#trends").textContent = data.trends;
  if (data.rows.some(unfinished)) {
    const cause = data.stopped ? `: ${data.stopped}` : "";
    reveal("#stopped", `The validation ended early${cause}. A problem that was interrupted or not run has neither failed nor been solved.`);
  }
}

function showFailure() {
  const failure = data.failure;
  if (!failure) return;
  reveal("#failure");
  addName($("#failed"), failure.file + (failure.shuffled ? ", shuffled" : ""));
  if (failure.shuffled) {
    reveal("#shuffled", `The program solves this problem as it is written. This run has its objects in another order, from --shuffle --seed ${failure.seed}.`);
  }
  $("#foresees").hidden = !failure.foresees;
  $("#reason").textContent = failure.reason;
  for (const line of failure.details.split("\n")) addText($("#details"), line);
}
