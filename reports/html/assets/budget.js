// How many decals fit in a time, read off a sweep. tests/reports/test_browser.c holds it to `advise --budget`.

/**
 * @param {Element} place within a sweep or a history
 * @returns {{axis: string, stops: {value?: number, label: string, cases: number[]}[]}}
 */
function curveOf(place) {
  const [kind, index] = place.closest("[data-curve]").dataset.curve.split(",");
  return about[kind][index];
}

/**
 * fit_from_sweep and fit_text.
 * @param {Case[]} sweep one technique's cases, by rising count
 * @param {number} budget
 */
function decalsThatFit(sweep, budget) {
  const timed = sweep
    .map((item) => ({ ...item, decals: figureOf(item, "decals"), ms: figureOf(item, "decal_ms") }))
    .filter(({ valid, ms }) => valid && !isNaN(ms));
  if (timed.length < 2 || isNaN(budget)) return "";
  const over = timed.findIndex(({ ms, dropped }) => ms > budget || dropped);
  if (over < 0) return `${timed.at(-1).decals} or more`;
  if (over === 0) return timed[0].decals > 0 ? `fewer than ${timed[0].decals}` : "0";
  const [low, high] = [timed[over - 1], timed[over]];
  if (high.dropped) return `${low.decals}, then it drops some`;
  return `about ${Math.floor(low.decals + ((budget - low.ms) / (high.ms - low.ms)) * (high.decals - low.decals))}`;
}

function showBudgets() {
  const budget = control("budget")?.valueAsNumber;
  for (const cell of document.querySelectorAll(".fit")) {
    const all = curveOf(cell).stops.flatMap((stop) => stop.cases.map((id) => cases[id]));
    cell.textContent = decalsThatFit(all.filter((item) => item.key[2] === Number(cell.dataset.technique)), budget);
  }
}
