// Filters and limits, which live in the URL; sorting, the download and the theme.

const MAX_UNFOLDED_CASES = 60;

/** @type {HTMLDetailsElement[]} */
let openedByFilters = [];

const stateControls = () => document.querySelectorAll("main [name], #filters [name]");

// A control that the URL does not name has its default.
function controlsFromUrl() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const control of stateControls()) {
    if (control.type === "checkbox") control.checked = state.has(control.name);
    else control.value = state.get(control.name) ?? control.defaultValue ?? "";
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
}

function urlFromControls() {
  const state = new URLSearchParams();
  for (const control of stateControls()) {
    const changed = control.type === "checkbox" ? control.checked : control.value !== (control.defaultValue ?? "");
    if (changed) state.set(control.name, control.value);
  }
  history.replaceState(null, "", `#${state}`);
}

/**
 * What was asked for should be in view without a second click, but long tables are slow to lay out.
 * @param {number} matchCount
 */
function worthOpening(matchCount) {
  const sections = [...document.querySelectorAll("main section")];
  const firsts = sections.map((section) => section.querySelector("details[data-key]:not(.fold, [hidden])"));
  const folds = matchCount <= MAX_UNFOLDED_CASES ? document.querySelectorAll(".fold") : [];
  return [...firsts.filter(Boolean), ...folds];
}

/** @param {Element} item @param {boolean} shown */
function show(item, shown) {
  if (item.hidden === shown) item.hidden = !shown;
}

/** @param {Case[]} matching */
function showMatching(matching) {
  const keys = keysOf(matching);
  for (const item of document.querySelectorAll("[data-key]")) show(item, item.dataset.key.split(" ").some((key) => keys.has(key)));
  const total = cases.filter((item) => !item.old).length;
  const filtered = matching.length < total;
  const failed = matching.filter((item) => item.failed).length;
  element("matches").textContent = filtered ? `${matching.length} of ${total} cases` : "";
  element("failed-here").textContent = filtered ? `${failed} of the ${matching.length} that the filters choose failed.` : "";
  for (const details of openedByFilters) details.open = false;
  openedByFilters = filtered ? worthOpening(matching.length).filter((details) => !details.open) : [];
  for (const details of openedByFilters) details.open = true;
}

/** @param {number[] | undefined} panel */
function showPanel(panel) {
  const keys = panel ? [`${panel},`, `${panel[0]},,`, `,${panel[1]},`] : [];
  for (const item of document.querySelectorAll("[data-panel]")) {
    show(item, keys.includes(item.dataset.panel));
    item.open = !item.hidden;
  }
}

function refresh() {
  const matching = matchingCases().filter((item) => !item.old);
  const panel = chosenPanel(matching);
  showMatching(matching);
  showPanel(panel);
  showAdvice(panel);
  showBudgets();
  showGallery(panel);
  resetCharts();
}

/** @param {string} panel a device's and a scene's place */
function choosePanel(panel) {
  const [target, scene] = panel.split(",");
  element("scene").value = about.scenes[scene];
  element("device").value = about.targets[target].device;
  element("backend").value = about.targets[target].backend;
  urlFromControls();
  refresh();
}

// Links within the page leave the URL to the filters.
/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const [, id] = /^#[cf](\d+)$/.exec(link.hash) ?? [];
  if (link.dataset.choose) choosePanel(link.dataset.choose);
  if (id) openViewer(Number(id), event.target.alt);
  else element(link.hash.slice(1)).scrollIntoView();
}

/** @param {HTMLButtonElement} button */
async function copyCommand(button) {
  const command = button.previousElementSibling;
  getSelection().selectAllChildren(command);
  // A page from plain HTTP has no clipboard; the command is then left selected.
  const copied = await navigator.clipboard?.writeText(command.textContent).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Press Ctrl+C";
  button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const numeric = heading.classList.contains("n");
  const collator = new Intl.Collator("en", { numeric: true });
  const body = heading.closest("table").tBodies[0];
  const rows = [...body.rows].map((row) => {
    const text = row.cells[heading.cellIndex].innerText;
    return { row, text, number: parseFloat(text.replaceAll(",", "")) };
  });
  // Cells without a number come last in either direction.
  const byNumber = (a, b) => isNaN(a.number) - isNaN(b.number) || direction * (a.number - b.number) || 0;
  rows.sort(numeric ? byNumber : (a, b) => direction * collator.compare(a.text, b.text));
  body.append(...rows.map(({ row }) => row));
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csvOf(matchingCases())], { type: "text/csv" }));
  link.download = "results.csv";
  link.click();
}

function startControls() {
  const choices = {
    scene: about.scenes,
    device: about.targets.map((target) => target.device),
    backend: about.targets.map((target) => target.backend),
    technique: about.techniques,
  };
  for (const [id, names] of Object.entries(choices)) element(id).append(...[...new Set(names)].map((name) => new Option(name, name)));
  control("max-flip").defaultValue = about.maxFlip;
  for (const link of document.querySelectorAll("nav a")) link.hidden = !element(link.hash.slice(1));
  for (const changed of stateControls())
    changed.addEventListener("input", () => {
      for (const twin of document.getElementsByName(changed.name)) if (twin !== changed) twin.value = changed.value;
      urlFromControls();
      refresh();
    });
  const restore = () => {
    controlsFromUrl();
    refresh();
  };
  restore();
  addEventListener("hashchange", restore);
  addEventListener("pageshow", (event) => event.persisted && restore());
  document.addEventListener("click", followLink);
  for (const button of document.querySelectorAll(".copy")) button.addEventListener("click", () => copyCommand(button));
  element("download").addEventListener("click", download);
  element("theme").addEventListener("click", () => {
    document.documentElement.classList.toggle("flipped");
    resetCharts();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", resetCharts);
  for (const heading of document.querySelectorAll(".sortable thead th")) heading.tabIndex = 0;
  const sort = (event) => {
    const heading = event.target.closest(".sortable thead th");
    if (heading && (event.type === "click" || event.key === "Enter")) sortBy(heading);
  };
  document.addEventListener("click", sort);
  document.addEventListener("keydown", sort);
}

if (cases.length > 0) {
  document.documentElement.classList.add("live");
  startViewer();
  startControls();
}
