// The server renders every screen. A control's `data-post` names its route, and its other data are the request's fields.
const token = new URLSearchParams(location.search).get("token");
const byId = id => document.getElementById(id);
const place = JSON.parse(sessionStorage.getItem("place") || "{}");
let documents = {}, current = 1, waiting = 0, queue = Promise.resolve(), counting = false, isStale = false;
const shown = {}; // What each screen's results were made from.

async function post(route, body, isQuiet = false) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": body instanceof File ? "application/octet-stream" : "application/json" };
  const timer = setTimeout(() => { byId("busy").hidden &&= isQuiet; }, 300);
  waiting += !isQuiet;
  try {
    const response = await fetch(`/work/${route}`, { method: "POST", headers, body: body instanceof File ? body : JSON.stringify(body) })
      .catch(() => { throw new Error("The server does not answer, so that was not done. Start sensewalk serve again."); });
    if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail || "The server failed. Its terminal says why.");
    return response;
  } finally {
    clearTimeout(timer);
    if (!(waiting -= !isQuiet)) byId("busy").hidden = true;
  }
}

function fail(error) {
  byId("error").textContent = `Error: ${error.message}`;
  byId("error").hidden = false;
}

// One at a time, so that decisions are saved in their order.
function enqueue(work) {
  queue = queue.then(() => { byId("error").hidden = true; return work(); }).catch(fail);
}

function select(number, takesFocus = true) {
  const rows = document.querySelectorAll(".suggestion");
  current = Math.max(1, Math.min(number, rows.length));
  rows.forEach((row, at) => row.classList.toggle("current", at + 1 === current));
  if (takesFocus) rows[current - 1]?.focus();
}

function showDictionaries(html) {
  const section = byId("dictionaries"), focused = document.activeElement.id, totals = byId("totals");
  const opened = [...section.querySelectorAll("details[id^=list][open]")].map(one => one.id);
  const choosers = section.querySelectorAll("[data-upload]");
  section.innerHTML = html;
  // A file dialog may be open, and it answers to the input that opened it.
  for (const old of choosers) section.querySelector(`[data-upload=${old.dataset.upload}]`)?.replaceWith(old);
  Object.assign(place, byId("place").dataset);
  sessionStorage.setItem("place", JSON.stringify(place));
  for (const id of opened) byId(id)?.setAttribute("open", "");
  if (totals) byId("totals")?.replaceWith(totals);
  const kept = focused.startsWith("suggestion") ? null : byId(focused);
  select(current, !kept);
  kept?.focus();
  isStale = true;
  count().catch(fail);
}

// Totals read all the texts, so they follow behind the decisions.
async function count() {
  byId("totals")?.classList.add("stale");
  if (counting) return;
  counting = true;
  try {
    while (isStale && byId("totals")) {
      isStale = false;
      await new Promise(resume => setTimeout(resume, 400));
      const html = isStale || await (await post("totals", place, true)).text();
      if (!isStale && byId("totals")) { byId("totals").innerHTML = html; byId("totals").classList.remove("stale"); }
    }
  } finally { counting = false; }
}

function stateOf(route) {
  if (route.startsWith("claims")) return { ...shown.claims, documents, verdict: byId("verdict")?.value };
  return route.startsWith("explore") ? shown.explore : place;
}

async function send(control, fields = {}) {
  const { post: route, into, save, ask, ...own } = control.dataset;
  if (ask && !confirm(ask)) return;
  if (into) shown[route] = fields;
  const request = { ...stateOf(route), ...own, ...fields }, response = await post(route, request);
  if (save) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: `${save}.${request.format}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  } else if (into) byId(into).innerHTML = await response.text();
  else showDictionaries(await response.text());
}

const refresh = () => send({ dataset: { post: "dictionaries/show" } });

function showScreen(name) {
  for (const button of document.querySelectorAll("[data-screen]")) {
    button.setAttribute("aria-pressed", button.dataset.screen === name);
    byId(button.dataset.screen).hidden = button.dataset.screen !== name;
  }
}

function setDocuments(named) {
  documents = named;
  byId("document-names").textContent = Object.keys(named).slice(0, 20).join(", ");
  byId("forget").hidden = !Object.keys(named).length;
}

document.addEventListener("submit", event => {
  event.preventDefault();
  const control = event.submitter?.dataset.post ? event.submitter : event.target, fields = Object.fromEntries(new FormData(event.target));
  enqueue(() => send(control, fields));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button"), row = target.closest(".suggestion");
  if (row) select(Number(row.id.split("-")[1]), false);
  if (button?.dataset.screen) showScreen(button.dataset.screen);
  else if (button?.id === "forget") setDocuments({});
  else if (button?.dataset.post && !button.form) enqueue(() => send(button));
});

document.addEventListener("change", ({ target }) => {
  const files = [...target.files || []];
  if (target.files) target.value = "";
  for (const file of files) {
    enqueue(async () => {
      const query = new URLSearchParams({ ...place, name: file.name });
      if (target.dataset.upload) showDictionaries(await (await post(`upload/${target.dataset.upload}?${query}`, file)).text());
      else setDocuments({ ...documents, ...await (await post(`documents?${query}`, file)).json() });
    });
  }
  if (target.dataset.place) {
    const value = target.type === "checkbox" ? target.checked : target.value;
    enqueue(() => { if (target.dataset.place === "project") delete place.format; place[target.dataset.place] = value; return refresh(); });
  } else if (target.matches("select[data-post]")) enqueue(() => send(target, { [target.name]: target.value }));
});

document.addEventListener("toggle", ({ target }) => {
  const { load, sense } = target.dataset;
  if (load && target.open) enqueue(async () => { target.lastElementChild.innerHTML = await (await post(load, { ...stateOf(load), sense })).text(); });
}, true);

// A key acts on the word that is on the screen. One that comes before the next word is shown would be a guess.
document.addEventListener("keydown", event => {
  if (byId("dictionaries").hidden || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), select, textarea")) return;
  const key = event.key.toLowerCase(), step = { arrowdown: 1, j: 1, arrowup: -1, k: -1 }[key];
  const control = { a: ".current .accept", r: ".current .reject", u: "#undo:enabled" }[key];
  if (step && document.querySelector(".suggestion")) { event.preventDefault(); select(current + step); }
  if (control && !waiting) document.querySelector(control)?.click();
});

showScreen("dictionaries");
enqueue(refresh);
