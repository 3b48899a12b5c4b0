
// The program with its line counts, and the failed run to step through.
function showProgram() {
  const most = data.code.reduce((most, line) => Math.max(most, line.runs), 1);
  const rows = data.code.map((line) => {
    const row = add($("#code tbody"), "tr", "", { class: line.implied ? "implied" : "" });
    add(row, "td", line.number, { class: "number faint" });
    const runs = add(row, "td", line.runs === null ? "" : format(line.runs), { class: line.runs === 0 ? "number bad" : "number" });
    const heat = (100 * Math.log1p(line.runs)) / Math.log1p(most);
    runs.style.background = `linear-gradient(to left, var(--heat) ${heat}%, transparent ${heat}%)`;
    addText(add(row, "td"), line.text);
    return row;
  });
  if (data.code.some((line) => line.runs !== null)) {
    const ran = data.rows.filter((row) => row.objects !== undefined).length;
    $("#counted").textContent = `Runs are summed over ${plural(ran, "problem")}, as far as each came.`;
  }
  if (data.pseudo) {
    for (const line of data.pseudo.trimEnd().split("\n")) addText(reveal("#pseudo"), line);
  }
  if (data.failure) showStepper(data.failure.visits, rows);
}

function showStepper(visits, rows) {
  const position = $("#position"), last = visits.length - 1;
  const acts = (visit) => visit.applied || visit.skipped || visit.undone;
  // Each button has the place that it leads to from another, or -1.
  const buttons = {
    "#line-back": (at) => at - 1,
    "#line-forward": (at) => (at < last ? at + 1 : -1),
    "#action-back": (at) => visits.findLastIndex((visit, i) => i < at && acts(visit)),
    "#action-forward": (at) => visits.findIndex((visit, i) => i > at && (acts(visit) || i === last)),
    "#to-start": () => 0,
    "#to-fault": () => visits.findIndex((visit) => visit.fault),
  };
  const go = (at) => {
    position.value = at;
    for (const id in buttons) $(id).disabled = buttons[id](at) < 0;
    highlight(visits[at], rows);
    describe(visits[at], visits[last]);
  };
  $("#program-title").textContent = "Program, and that run step by step";
  $("#program").className = "stepping";
  reveal("#stepper");
  position.max = last;
  $("#show-fault").onclick = () => go(buttons["#to-fault"]());
  position.oninput = () => go(position.valueAsNumber);
  for (const id in buttons) $(id).onclick = () => go(buttons[id](position.valueAsNumber));
  go(0);
}

function highlight(visit, rows) {
  for (const row of rows) row.classList.remove("current", "fault", "waiting");
  for (const call of visit.calls ?? []) rows[call.row].classList.add("waiting");
  let end = visit.row + 1;
  while (data.code[end]?.continues) end++;
  for (const row of rows.slice(visit.row, end)) {
    row.classList.add("current");
    row.classList.toggle("fault", Boolean(visit.fault));
  }
  // Only the listing scrolls, so that the buttons stay under the finger.
  const listing = $("#listing"), head = $("#code thead").offsetHeight, margin = head;
  const top = rows[visit.row].offsetTop - head - margin, bottom = rows[end - 1].offsetTop + rows[end - 1].offsetHeight + margin;
  listing.scrollTop = Math.min(top, Math.max(listing.scrollTop, bottom - listing.clientHeight));
}

function describe(visit, last) {
  const now = $("#now"), number = (row) => data.code[row].number;
  const spell = (variables = []) => variables.map((v) => `${v.pointer}=${v.object}`).join(" ");
  now.replaceChildren();
  const place = add(now, "p");
  add(place, "strong", `${visit === last ? "Stopped on line" : "Line"} ${number(visit.row)}`);
  place.append(`, step ${format(visit.step)} of ${format(last.step)}, plan length ${format(visit.plan)}`);
  if (visit.omitted) add(now, "p", `Left out before this: ${plural(visit.omitted, "step")}.`, { class: "notice" });
  for (const action of visit.actions ?? []) addText(now, `applied ${action}`);
  if (visit.applied > visit.actions?.length) addText(now, `and ${format(visit.applied - visit.actions.length)} more`);
  if (visit.undone) addText(now, `undid ${plural(visit.undone, "action")}`);
  if (visit.skipped) addText(now, `skipped ${visit.skipped}`).classList.add("bad");
  if (visit.fault) add(now, "p", `The failure: ${visit.fault}`, { class: "bad" });
  if (visit.variables) addText(now, spell(visit.variables));
  for (const call of visit.calls ?? []) addText(now, `called from line ${number(call.row)} ${spell(call.variables)}`).classList.add("faint");
}
