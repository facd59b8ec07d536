// Searching looks at a row's own words, and the verdict is a filter of its own.
function filterRows() {
  const search = document.getElementById("search"), verdict = document.getElementById("verdict")?.value;
  if (!search) return;
  const words = search.value.toLowerCase().split(/\s+/), rows = [...document.querySelectorAll(".row[data-text]")];
  for (const row of rows) {
    const text = row.dataset.text.toLowerCase();
    row.hidden = !words.every(word => text.includes(word)) || Boolean(verdict && row.dataset.verdict !== verdict);
  }
  const shown = rows.filter(row => !row.hidden).length;
  document.getElementById("shown").textContent = !search.value && !verdict ? "" : shown ? `${shown} shown.` : "Nothing matches.";
}
document.addEventListener("input", event => event.target.matches("#search, #verdict") && filterRows());
for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
  if (["search", "verdict"].includes(name) && document.getElementById(name)) document.getElementById(name).value = value;
}
filterRows();
