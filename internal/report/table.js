
// The table of problems. It returns the function that brings one row into view.
function showTable() {
  const pageSize = 100, compareText = new Intl.Collator("en", { numeric: true }).compare;
  const hasCosts = data.rows.some((row) => row.cost !== undefined && row.cost !== row.actions);
  const columns = [
    { key: "file", label: "file" },
    { key: "status", label: "status" },
    { key: "objects", label: "objects", numeric: true },
    { key: "actions", label: "plan length", numeric: true },
    ...(hasCosts ? [{ key: "cost", label: "cost", numeric: true }] : []),
    { key: "steps", label: "steps", numeric: true },
    { key: "reason", label: "reason" },
  ];
  let sorted = data.rows, first = 0, chosen = null;

  const matching = () => {
    const wanted = $("#filter").value.trim().toLowerCase(), all = !$("#failures").checked;
    return sorted.filter((row) => (all || failed(row)) && `${row.file} ${statusOf(row)} ${row.reason ?? ""}`.toLowerCase().includes(wanted));
  };
  const addRow = (row) => {
    const tr = add($("#results tbody"), "tr", "", { class: unfinished(row) ? "faint" : "" });
    tr.classList.toggle("chosen", row === chosen);
    for (const { key, label, numeric } of columns) {
      const cell = add(tr, "td", "", { class: numeric ? "number" : key, "data-label": label });
      if (key === "file") addName(cell, row.file);
      else if (key === "status") add(cell, "span", statusOf(row), { class: failed(row) ? "bad" : "" });
      else if (row[key] !== undefined) cell.append(numeric ? format(row[key]) : row[key]);
    }
  };
  const draw = (from) => {
    const rows = matching(), last = Math.min(from + pageSize, rows.length);
    first = from;
    $("#results tbody").replaceChildren();
    rows.slice(first, last).forEach(addRow);
    $("#shown").textContent = rows.length ? `${format(first + 1)} to ${format(last)} of ${format(rows.length)}` : "none";
    $("#previous").disabled = first === 0;
    $("#next").disabled = last === rows.length;
  };
  // A row with no value comes last in both directions.
  const sortBy = ({ key, numeric }, sign) => {
    const known = sorted.filter((row) => row[key] !== undefined), compare = numeric ? (a, b) => a - b : compareText;
    sorted = known.sort((a, b) => sign * compare(a[key], b[key])).concat(sorted.filter((row) => row[key] === undefined));
  };

  for (const column of columns) {
    const head = add($("#results thead tr"), "th", "", { class: column.numeric ? "number" : "" });
    add(head, "button", column.label, { id: "by-" + column.key }).onclick = () => {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      $("th[aria-sort]")?.removeAttribute("aria-sort");
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      sortBy(column, sign);
      draw(0);
    };
  }
  const filterBy = (text, onlyFailures) => {
    $("#filter").value = text;
    $("#failures").checked = onlyFailures;
    draw(0);
  };
  const failures = data.rows.filter(failed).length;
  $("#failure-count").textContent = format(failures);
  $("#all-failures").hidden = $("#failures").disabled = failures === 0;
  $("#all-failures").onclick = () => filterBy("", true);
  $("#filter").oninput = $("#failures").onchange = () => draw(0);
  $("#previous").onclick = () => draw(first - pageSize);
  $("#next").onclick = () => draw(first + pageSize);
  if (data.unlisted) reveal("#unlisted", `Not run and not listed: ${plural(data.unlisted, "more problem")}.`);
  draw(0);

  return (row) => {
    chosen = row;
    if (!matching().includes(row)) filterBy("", false);
    const index = matching().indexOf(row);
    draw(index - (index % pageSize));
    const tr = $("#results .chosen");
    tr.tabIndex = -1;
    tr.focus({ preventScroll: true });
    tr.scrollIntoView({ block: "center" });
  };
}
