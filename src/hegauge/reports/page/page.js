"use strict";
const dialog = document.querySelector("dialog");
const collator = new Intl.Collator("en", { numeric: true });
let records;

function add(parent, tag, text) {
  parent.appendChild(document.createElement(tag)).textContent = text;
}

function described(record, role) {
  const view = document.querySelector("template").content.cloneNode(true);
  view.querySelector("h2").textContent = role + record.title;
  for (const [name, fact] of record.facts) {
    add(view.querySelector("dl"), "dt", name);
    add(view.querySelector("dl"), "dd", fact);
  }
  view.querySelector(".command").textContent = record.command;
  view.querySelector(".samples").hidden = !record.samples.length;
  for (const line of record.samples) {
    const row = view.querySelector("table").insertRow();
    for (const text of line) add(row, "td", text);
  }
  view.querySelector(".record").textContent = JSON.stringify(record.record, null, 1);
  return view;
}

function open(cell) {
  if (!cell.dataset.records) return;
  records ??= JSON.parse(document.getElementById("records").textContent);
  const views = cell.dataset.records
    .split(" ")
    .map((number, place) => described(records[number], place ? "Against: " : ""));
  dialog.lastElementChild.replaceChildren(...views);
  dialog.showModal();
}

// Numbers come before text, and empty cells last, in either direction.
function sort(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const { dataset, textContent: text } = row.cells[heading.cellIndex];
    return { row, text, number: Number(dataset.number), rank: dataset.number ? 0 : text ? 1 : 2 };
  });
  keyed.sort(
    (a, b) =>
      a.rank - b.rank || sign * (a.rank ? collator.compare(a.text, b.text) : a.number - b.number),
  );
  table.tBodies[0].replaceChildren();
  for (const { row } of keyed) table.tBodies[0].append(row);
}

function filter(table, typed, count) {
  const words = typed.toLowerCase().split(/\s+/);
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  count.value = typed ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows` : "";
}

for (const article of document.querySelectorAll("article")) {
  const table = article.querySelector("table");
  const input = article.querySelector("input");
  input.oninput = () => filter(table, input.value, article.querySelector("output"));
  table.tHead.onclick = (event) => sort(table, event.target.closest("th"));
  table.tBodies[0].onclick = (event) => open(event.target);
  table.tBodies[0].onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    open(event.target);
  };
}
