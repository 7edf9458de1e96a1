// Charts are drawn when they first come into view, so that a page of thousands of cases opens at once.

// Okabe and Ito's hues. Series past the last differ in dash or symbol.
const HUES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#d9c92b"];
const SYMBOLS = ["circle", "rect", "triangle", "rectRot"];
const DASHES = [[], [8, 4], [12, 3, 3, 3]];
// An axis whose values span more than this factor is logarithmic.
const WIDEST_LINEAR = 20;
const LABEL_HEIGHT = 14;

/** @param {string} name */
const themeColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** A technique's line, the same in every chart. @param {number} technique */
function lineStyle(technique) {
  const drawn = [...new Set(cases.filter((item) => !item.baseline).map((item) => item.key[2]))];
  const index = drawn.indexOf(technique);
  const lap = Math.floor(index / HUES.length);
  return {
    label: about.techniques[technique],
    borderColor: HUES[index % HUES.length],
    backgroundColor: HUES[index % HUES.length],
    borderDash: DASHES[lap % DASHES.length],
    borderWidth: 2,
    pointStyle: SYMBOLS[(index + lap) % SYMBOLS.length],
  };
}

/**
 * An axis that is true to these values, and says what its scale is.
 * @param {string} title
 * @param {number[]} values
 */
function axisFor(title, values) {
  const positive = values.filter((value) => value > 0);
  const [least, most] = [Math.min(...positive), Math.max(...positive)];
  if (!(most > WIDEST_LINEAR * least)) return { type: "linear", beginAtZero: true, grace: "5%", title: { display: true, text: title } };
  const zero = values.includes(0) ? "; 0 is left out" : "";
  const round = (value) => (/^[125]\.00e/.test(value.toExponential(2)) ? value.toLocaleString("en", { maximumSignificantDigits: 3 }) : null);
  const ticks = { callback: round, maxRotation: 0 };
  return { type: "logarithmic", min: least / 1.3, max: most * 1.3, ticks, title: { display: true, text: `${title} (logarithmic${zero})` } };
}

/**
 * Each name at the nearest place where it covers no point and no other name.
 * @param {{x: number, y: number, name: string, width: number}[]} points
 * @param {{left: number, right: number, top: number, bottom: number}} area
 */
function placeNames(points, area) {
  const taken = points.map(({ x, y }) => ({ left: x - 5, right: x + 5, y }));
  const isFree = (box) =>
    box.left > area.left && box.right < area.right &&
    !taken.some((other) => box.left < other.right + 4 && other.left < box.right + 4 && Math.abs(box.y - other.y) < LABEL_HEIGHT);
  return points.flatMap((point) => {
    const places = [];
    for (let y = area.top + ((point.y - area.top) % 4); y < area.bottom - LABEL_HEIGHT / 2; y += 4)
      for (const away of [10, 24, 48, 96])
        for (const left of [point.x + away, point.x - away - point.width])
          places.push({ left, right: left + point.width, y, point, distance: Math.hypot(away, y - point.y) });
    const box = places.sort((a, b) => a.distance - b.distance).find(isFree);
    if (box) taken.push(box);
    return box ?? [];
  });
}

const pointNames = {
  id: "pointNames",
  afterDatasetsDraw(chart) {
    const { ctx } = chart;
    ctx.save();
    Object.assign(ctx, { font: "11px sans-serif", textBaseline: "middle", strokeStyle: themeColor("--quiet"), lineWidth: 0.5 });
    const points = chart.getSortedVisibleDatasetMetas().flatMap((meta) =>
      meta.data.map(({ x, y }, i) => {
        const { name } = chart.data.datasets[meta.index].data[i];
        return { x, y, name, width: ctx.measureText(name).width };
      }),
    );
    chart.placedNames = placeNames(points, { ...chart.chartArea, right: chart.width });
    for (const { left, right, y, point } of chart.placedNames) {
      ctx.beginPath();
      ctx.moveTo(point.x, point.y);
      ctx.lineTo(left > point.x ? left - 1 : right + 1, y);
      ctx.stroke();
    }
    for (const { left, y, point } of chart.placedNames) {
      ctx.fillStyle = themeColor("--card");
      ctx.fillRect(left, y - 6, point.width, 12);
      ctx.fillStyle = themeColor("--ink");
      ctx.fillText(point.name, left, y);
    }
    ctx.restore();
  },
};

/** @param {HTMLElement} place */
const panelOf = (place) => place.closest("[data-panel]").dataset.panel.slice(0, -1).split(",").map(Number);

/** @param {HTMLElement} place */
function paretoChart(place) {
  const panel = panelOf(place);
  const all = about.panels[panel]
    .map(({ id, whyNot }) => ({ item: cases[id], x: costOf(cases[id]), y: figureOf(cases[id], "flip_decals"), name: techniqueOf(cases[id]), whyNot }))
    .filter(({ item, x, y }) => item.valid && x > 0 && y >= 0);
  const beats = (a, b) => !a.whyNot && a.x <= b.x && a.y <= b.y && (a.x < b.x || a.y < b.y);
  const onFront = (point) => !point.whyNot && !all.some((other) => beats(other, point));
  const matching = panelCases(panel);
  const points = all.filter(({ item }) => matching.includes(item));
  const series = (label, chosen, color, pointStyle) => ({
    label,
    data: points.filter(chosen).map(({ x, y, name }) => ({ x, y, name })).sort((a, b) => a.x - b.x),
    backgroundColor: color,
    borderColor: color,
    pointStyle,
    pointRadius: 5,
    clip: false,
  });
  const datasets = [
    { ...series("Pareto front", onFront, HUES[0], "rectRot"), showLine: true, borderWidth: 2 },
    series("behind it", (point) => !point.whyNot && !onFront(point), HUES[6], "circle"),
    series("not eligible at any limits", (point) => point.whyNot, HUES[5], "triangle"),
  ];
  const label = ({ raw }) => `${raw.name}: ${figure(raw.x)} ms, FLIP ${raw.y.toFixed(4)}`;
  // A zero has no place on a logarithmic axis, and here it would be the best point.
  const errors = points.some(({ y }) => y === 0) ? [] : points.map(({ y }) => y);
  return {
    type: "scatter",
    data: { datasets: datasets.filter((dataset) => dataset.data.length > 0) },
    options: {
      scales: { x: axisFor("GPU + CPU ms", points.map(({ x }) => x)), y: axisFor("visible error", errors) },
      plugins: { tooltip: { callbacks: { label } } },
    },
    plugins: [pointNames],
  };
}

const UNITS = { time_ms: "GPU ms", cpu_ms: "CPU ms" };

/** @param {HTMLElement} place @param {string} column */
function curveChart(place, column) {
  const { axis, stops } = curveOf(place);
  const matching = new Set(matchingCases().map((item) => item.key[2]));
  const points = stops
    .flatMap(({ value, label, cases: ids }, run) =>
      ids.map((id) => ({ x: value ?? run, y: figureOf(cases[id], column), label, item: cases[id] })),
    )
    .filter(({ item, y }) => item.valid && y > 0 && !item.baseline && matching.has(item.key[2]));
  const runs = { min: 0, max: stops.length - 1, ticks: { stepSize: 1, callback: (run) => stops[run]?.label.split("\n")[0] } };
  const x = axis === "run" ? { ...axisFor("runs, in order of time", []), ...runs } : axisFor(axis, stops.map((stop) => stop.value));
  const isCurve = (technique) => points.filter(({ item }) => item.key[2] === technique).length > 1;
  const datasets = [...new Set(points.map(({ item }) => item.key[2]))].filter(isCurve).map((technique) => {
    const data = points
      .filter((point) => point.item.key[2] === technique && (point.x > 0 || x.type === "linear"))
      .map(({ item, ...point }) => ({ ...point, dropped: item.dropped }));
    const segment = { borderDash: ({ p1DataIndex }) => (data[p1DataIndex].dropped ? [1, 5] : undefined) };
    return { ...lineStyle(technique), data, segment, pointRadius: 4, clip: false };
  });
  const label = ({ raw, dataset }) => `${dataset.label}: ${figure(raw.y)} ms${raw.dropped ? ", dropped decals" : ""}`;
  return {
    type: "line",
    data: { datasets },
    options: {
      scales: { x, y: axisFor(UNITS[column], points.map(({ y }) => y)) },
      plugins: { tooltip: { callbacks: { label, title: ([first]) => first.raw.label } } },
    },
  };
}

/** @param {HTMLElement} place @param {string} column */
function timelineChart(place, column) {
  const datasets = panelCases(panelOf(place))
    .filter((item) => item.frames && item.valid && !item.baseline)
    .map((item) => ({
      ...lineStyle(item.key[2]),
      data: item.frames.map(([x, gpu, cpu, decals]) => ({ x, y: column === "time_ms" ? gpu : cpu, decals })),
      borderWidth: 1.5,
      pointRadius: 0,
    }));
  const extremes = datasets.flatMap(({ data }) => {
    const times = data.map(({ y }) => y).filter((y) => y > 0).sort((a, b) => a - b);
    return [times[0], times.at(-1)];
  });
  const label = ({ raw, dataset }) => `${dataset.label}: ${raw.y} ms, ${raw.decals} decals in view`;
  return {
    type: "line",
    data: { datasets },
    options: {
      interaction: { mode: "nearest", intersect: false },
      scales: { x: { ...axisFor("frame", []), grace: 0, bounds: "data" }, y: axisFor(UNITS[column], extremes) },
      plugins: { tooltip: { callbacks: { label, title: ([first]) => `frame ${first.raw.x}` } } },
    },
  };
}

const CHARTS = { pareto: paretoChart, curve: curveChart, timeline: timelineChart };

/** @param {HTMLElement} place */
function drawChart(place) {
  const canvas = make("canvas", { role: "img", ariaLabel: `${place.textContent}; the table above has the figures` });
  place.append(make("div", {}, canvas));
  new Chart(canvas, CHARTS[place.dataset.chart](place, place.dataset.subject));
}

const chartWatcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (!isIntersecting) continue;
      chartWatcher.unobserve(target);
      drawChart(target);
    }
  },
  { rootMargin: "600px" },
);

// Also starts again with new filters, or in the colours of a new theme.
function resetCharts() {
  Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });
  Object.assign(Chart.defaults, { color: themeColor("--quiet"), borderColor: themeColor("--line") });
  Object.assign(Chart.defaults.plugins.legend.labels, { boxWidth: 9, boxHeight: 9, usePointStyle: true });
  for (const chart of Object.values(Chart.instances)) {
    const holder = chart.canvas.parentElement;
    chart.destroy();
    holder.remove();
  }
  chartWatcher.disconnect();
  for (const place of document.querySelectorAll(".chart")) chartWatcher.observe(place);
}
