// Which technique to ship, within the reader's limits. advise_workload has ranked the techniques and found their
// ties; only the limits are applied here, and tests/reports/test_browser.c holds the result to `advise`.

const MAX_RANKED = 6;

/**
 * @typedef {object} Candidate
 * @property {number} id its place in `cases`
 * @property {string} [renderer]
 * @property {string} [whyNot] absent if it is eligible
 * @property {number[]} [ties] the cases within its noise that cost more
 */

/** @param {Case} item */
const costOf = (item) => figureOf(item, "time_ms") + figureOf(item, "cpu_ms");
/** An empty field sets no limit. @param {string} name */
const limit = (name) => (control(name).value === "" ? Infinity : Number(control(name).value));

/** @param {Candidate} candidate @returns {string | undefined} */
function whyNot(candidate) {
  const renderer = control("renderer").value;
  if (renderer && candidate.renderer !== renderer)
    return candidate.renderer ? `it needs a ${candidate.renderer} renderer` : "its renderer is unknown";
  const over = (words, column, unit, name) => {
    const value = figureOf(cases[candidate.id], column);
    return value > limit(name) ? `its ${words}, ${figure(value)}${unit}, is over ${limit(name)}` : [];
  };
  const excesses = [over("visible error", "flip_decals", "", "max-flip"), over("CPU time", "cpu_ms", " ms", "max-cpu-ms")];
  return candidate.whyNot ?? (excesses.flat().join("; ") || undefined);
}

/** Eligible candidates come first, by rising cost. @param {number[] | string} panel */
function advise(panel) {
  const all = about.panels[panel].map((candidate) => ({ ...candidate, item: cases[candidate.id], whyNot: whyNot(candidate) }));
  const eligible = all.filter((candidate) => !candidate.whyNot);
  const [best] = eligible;
  const tied = eligible.filter(({ id }) => best.ties.includes(id));
  return { best, tied, eligible, candidates: [...eligible, ...all.filter((candidate) => candidate.whyNot)] };
}

/** @param {ReturnType<typeof advise>} advice @param {Candidate & {item: Case}} candidate */
function standing({ best, tied }, candidate) {
  if (candidate.whyNot) return candidate.whyNot;
  if (about.targets[candidate.item.key[0]].software) return "eligible";
  if (candidate === best) return "best";
  return tied.includes(candidate) ? "within noise of the best" : `${figure(costOf(candidate.item) - costOf(best.item))} ms more`;
}

/** @param {{id: number, item: Case}} candidate */
const candidateLink = ({ id, item }) => caseLink(id, techniqueOf(item));
/** @param {{id: number, item: Case}[]} candidates */
const candidateLinks = (candidates) => candidates.flatMap((one, i) => [i > 0 ? ", " : "", candidateLink(one)]);

/** @param {ReturnType<typeof advise>} advice @param {boolean} software */
function verdict({ best, tied, eligible }, software) {
  const least = (column) => eligible.reduce((a, b) => (figureOf(b.item, column) < figureOf(a.item, column) ? b : a));
  // A software device's times choose nothing, so its answer is the best picture.
  const chosen = software ? least("flip_decals") : best;
  const value = (column) => figureOf(chosen.item, column);
  const stat = (text, words) => make("div", {}, make("b", {}, text), make("small", {}, words));
  const words = make(
    "div",
    {},
    make("p", { className: "best" }, software ? "Best quality: " : "Ship ", make("b", {}, candidateLink(chosen))),
    make(
      "div",
      { className: "figures" },
      stat(`${figure(value("time_ms"))} ms`, `GPU${isNaN(value("decal_ms")) ? "" : `; decals add ${figure(value("decal_ms"))}`}`),
      stat(`${figure(value("cpu_ms"))} ms`, "CPU"),
      stat(value("flip_decals").toFixed(4), "visible error (FLIP)"),
    ),
  );
  if (software)
    words.append(
      make("p", {}, make("b", {}, "This is a software device: its times mean nothing for a GPU.")),
      make("p", {}, "Fewest vertices: ", candidateLink(least("vertices")), ". Quickest on this processor alone: ", candidateLink(best), "."),
    );
  else words.append(make("p", { className: "quiet" }, "It has the least GPU + CPU time within the limits below. Desktop times are no forecast for a phone."));
  if (tied.length > 0) words.append(make("p", { id: "ties" }, `Within noise of ${techniqueOf(best.item)}: `, ...candidateLinks(tied), "."));
  for (const caveat of element(`c${chosen.id}`).querySelectorAll(".parts span:has(em)"))
    words.append(make("p", { className: "quiet" }, `Of its GPU ms: ${caveat.textContent}.`));
  const src = pictures[chosen.item.pictures[0]];
  return make("div", { className: "verdict" }, words, src ? caseLink(chosen.id, make("img", { src, alt: chosen.item.name })) : "");
}

/** @param {ReturnType<typeof advise>} advice */
function ranking(advice) {
  const renderer = control("renderer").value;
  const listed = advice.candidates.filter((one) => !renderer || one.renderer === renderer).slice(0, MAX_RANKED);
  if (listed.length === 0) return "";
  const most = Math.max(...listed.map(({ item }) => costOf(item) || 0));
  const part = (item, column, className) =>
    make("i", { className, style: `width:${(100 * figureOf(item, column)) / most || 0}%`, title: `${figure(figureOf(item, column))} ms` });
  const rows = listed.map((one) =>
    make(
      "tr",
      {},
      make("th", {}, candidateLink(one)),
      make("td", {}, make("div", { className: "bar", style: one.whyNot ? "opacity:.35" : "" }, part(one.item, "time_ms", "h0"), part(one.item, "cpu_ms", "h1"))),
      make("td", { className: "n" }, figure(costOf(one.item))),
      make("td", { className: "quiet" }, standing(advice, one)),
    ),
  );
  const key = make("th", { className: "key" }, make("i", { className: "h0" }), "GPU ", make("i", { className: "h1" }), "CPU");
  const head = make("tr", {}, make("td", {}), key, make("th", { className: "n" }, "ms"), make("td", {}));
  return make("table", { id: "ranking" }, make("thead", {}, head), make("tbody", {}, ...rows));
}

/** @param {number[]} panel */
function answer(panel) {
  const advice = advise(panel);
  const { name, software } = about.targets[panel[0]];
  const subject = make("p", { className: "quiet" }, "For ", make("b", {}, about.scenes[panel[1]]), ` on ${name}`);
  if (!advice.candidates.some(({ item }) => costOf(item) > 0))
    return [subject, make("p", {}, "No technique was timed here; ", make("code", {}, "decalbench run"), " does that.")];
  for (const one of advice.candidates) element(`c${one.id}`).querySelector(".standing").textContent = standing(advice, one);
  const none = make("p", { className: "best" }, "No technique is eligible within these limits.");
  return [subject, advice.best ? verdict(advice, software) : none, ranking(advice)];
}

/** A row of the table of every scene. @param {HTMLAnchorElement} link */
function showWinner(link) {
  const { best, tied } = advise(link.dataset.choose);
  const [, name, gpu, cpu, flip, ties] = link.closest("tr").cells;
  name.replaceChildren(best ? candidateLink(best) : "none is eligible");
  gpu.textContent = best ? figure(figureOf(best.item, "time_ms")) : "";
  cpu.textContent = best ? figure(figureOf(best.item, "cpu_ms")) : "";
  flip.textContent = best ? figureOf(best.item, "flip_decals").toFixed(4) : "";
  ties.replaceChildren(...candidateLinks(tied));
}

/** @param {number[] | undefined} panel */
function showAdvice(panel) {
  element("advice").replaceChildren(...(panel ? answer(panel) : [make("p", {}, "No case matches the filters.")]));
  for (const link of document.querySelectorAll("tr:not([hidden]) [data-choose]")) showWinner(link);
}
