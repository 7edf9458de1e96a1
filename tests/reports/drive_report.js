// Uses a report as a reader would, and leaves what it saw in the page for test_browser.c. The report is in a frame,
// which can be left, gone back to and made narrow. test_browser.c supplies LIMITS and BUDGETS.
"use strict";

const seen = [];
const see = (what, value) => seen.push(`${what}=${value}`);

// The report calls this before its own scripts run.
function watch(page) {
  page.addEventListener("error", (event) => see("error", event.message));
  page.addEventListener("unhandledrejection", (event) => see("error", event.reason));
  page.addEventListener("securitypolicyviolation", (event) => see("request", event.blockedURI));
}

const frame = document.querySelector("#report");
const page = () => frame.contentWindow;
const find = (selector) => page().document.querySelector(selector);
const shown = (selector) => [...page().document.querySelectorAll(selector)].filter((item) => !item.closest("[hidden]"));
const texts = (selector) => shown(selector).map((item) => item.textContent);
const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 1000) throw new Error(`never: ${condition}`);
    await pause();
  }
}

function enter(selector, value) {
  find(selector)[typeof value === "boolean" ? "checked" : "value"] = value;
  find(selector).dispatchEvent(new Event("input", { bubbles: true }));
}

async function chartIn(selector) {
  const [place] = shown(selector);
  await until(() => (place.scrollIntoView(), place.querySelector("canvas")));
  return page().Chart.getChart(place.querySelector("canvas"));
}

function takeAdvice() {
  see("opens on", find("#advice b").textContent);
  see("figures", texts("#advice .figures b"));
  for (const limits of LIMITS) {
    ["renderer", "max-flip", "max-cpu-ms"].forEach((name, i) => enter(`[name=${name}]`, limits[i]));
    const eligible = shown("#techniques .standing").filter((cell) => /^(best|within noise|[\d.]+ ms more)/.test(cell.textContent));
    see("advice", `${texts("#advice .best a")} tied:${texts("#ties a")} eligible:${eligible.length}`);
  }
  page().location.hash = "scene=baked/64x64/10";
  return until(() => find("#advice b").textContent.startsWith("baked"));
}

async function readSweep() {
  find("#scenes [data-choose='0,1']").click();
  see("chosen from the table", find("#advice b").textContent);
  for (const id of ["#scene", "#device", "#backend"]) enter(id, "");
  for (const budget of BUDGETS) {
    enter("[name=budget]", budget);
    see("fit", texts("#sweeps [open] .fit").filter(Boolean).join("|"));
  }
  for (const column of ["time_ms", "cpu_ms"]) {
    const chart = await chartIn(`#sweeps [data-subject=${column}]`);
    see(column, `${chart.options.scales.x.title.text} at ${chart.data.datasets[0].data.map(({ x }) => x)}`);
  }
}

async function readCharts() {
  const { placedNames: names } = await chartIn("[data-chart=pareto]");
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < 12;
  see("names", `${names.length}, overlapping ${names.filter((a) => names.some((b) => overlap(a, b))).length}`);
  see("timeline", (await chartIn("[data-chart=timeline]")).data.datasets[0].data.map(({ y }) => y));
  see("history", (await chartIn("#history .chart")).data.datasets.length > 0);
}

async function filterAndComeBack() {
  enter("#backend", "gl");
  see("gl", `${texts("#techniques tbody a")}; sweeps ${shown(".curve[data-curve^=sweeps]").length}; matrices ${shown(".matrix").length}`);
  enter("#backend", "");
  enter("#technique", "mesh");
  page().location.href = "elsewhere.html";
  await until(() => find("#elsewhere") && page().document.readyState === "complete");
  await pause();
  page().history.back();
  await until(() => find("#matches")?.textContent);
  const names = new Set(texts(":is(#techniques, #work, #tiles, #sweeps) tbody th").map((text) => text.split(" ")[0]));
  see("after Back", `${find("#technique").value}: ${[...names]}`);
  enter("#technique", "");
  enter("#failed", true);
  see("failures", texts("#techniques tbody a"));
  see("csv", page().csvOf(page().matchingCases()).includes(",'=1+1"));
  enter("#failed", false);
  const [heading] = shown("#techniques thead .n");
  heading.click();
  heading.click();
  see("slowest", texts("#techniques tbody a")[0]);
}

const isShown = (id) => find(id).offsetWidth > 0;
const legend = () => texts("#viewer [data-view]").join(" ");

async function viewAPass() {
  shown("#techniques tbody a").find((link) => link.textContent === "mesh").click();
  await until(() => find("#viewer-stack").style.width && find("#viewer-under").naturalWidth);
  enter("#viewer-split", 25);
  see("under", `${find("#viewer-under").alt}, explained ${legend().includes("ideal is the software reference")}`);
  see("clip", page().getComputedStyle(find("#viewer-over")).clipPath);
  const ideal = find("#viewer-under").src;
  find("[name=view][value=flip]").click();
  see("flip map", find("#viewer-under").src !== ideal && !isShown("#viewer-over"));
  find("#viewer form button").click();
}

async function viewAFailure() {
  find(".evidence [alt=difference]").click();
  await until(() => find("#viewer-zoom").value > 0);
  const [picture, view] = ["#viewer-under", "#viewer-window"].map((id) => find(id).getBoundingClientRect());
  const sees = (x, y) => {
    const [left, top] = [picture.left + (picture.width * x) / 512, picture.top + (picture.height * y) / 512];
    return left > view.left && left < view.right && top > view.top && top < view.bottom;
  };
  see("failure", `${find("#viewer-under").alt}, bad pixel ${sees(500, 20)}, middle ${sees(256, 256)}, legend ${legend().includes("wrong")}`);
  Object.defineProperty(page().navigator, "clipboard", { value: { writeText: async (text) => see("copied", text) } });
  find("#viewer .copy").click();
  see("keyboard", find("#viewer .copy").tabIndex === 0 && find("#viewer-command").tabIndex === 0);
  find("#viewer form button").click();
}

async function useAPhone() {
  Object.assign(frame, { width: 390, height: 400 });
  await until(() => page().innerWidth === 390);
  const [table] = shown("#techniques .scroll");
  table.scrollTo(200, 100);
  const edge = table.getBoundingClientRect();
  const name = table.querySelector("tbody th").getBoundingClientRect();
  const headings = table.querySelector("thead").getBoundingClientRect();
  see("scrolled", table.scrollLeft > 100 && table.scrollTop > 50);
  see("in view", Math.abs(name.left - edge.left) < 1 && Math.abs(headings.top - edge.top) < 1);
  await until(() => page().document.documentElement.scrollWidth <= 390);
}

// The browser prints this page once it has loaded, which an unfinished frame holds back.
const unfinished = document.body.appendChild(document.createElement("iframe")).contentDocument;
unfinished.open();
frame.addEventListener(
  "load",
  async () => {
    try {
      await pause();
      for (const step of [takeAdvice, readSweep, readCharts, filterAndComeBack, viewAPass, viewAFailure, useAPhone]) await step();
      find("#theme").click();
      see("scheme", page().getComputedStyle(find("html")).colorScheme);
      see("intruders", shown(".intruder").length);
    } catch (error) {
      see("error", `${error} ${error.stack}`);
    }
    for (const { name } of page().performance.getEntriesByType("resource")) see("request", name);
    document.querySelector("pre").textContent = `\n${seen.join("\n")}\n`;
    unfinished.close();
  },
  { once: true },
);
frame.src = "watched.html";
