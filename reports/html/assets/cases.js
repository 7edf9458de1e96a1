// The report's data, and which of its cases the filters let through.

/**
 * @typedef {object} Case
 * @property {number[]} key its places in `about.targets`, `about.scenes` and `about.techniques`
 * @property {string} name
 * @property {string} status
 * @property {number[][]} rows its rows of results.csv, as places in `about.cells`; the frame row is last
 * @property {(number | string | null)[]} pictures its own, ideal's and the FLIP map: a place in `pictures`, or a path
 * @property {string} [repeat]
 * @property {(?number)[][]} [frames] frame, GPU ms, CPU ms and decals in view, along its timeline
 * @property {boolean} [old] a later run has the same case
 * @property {boolean} [valid] it ran, and its image was not found wrong
 * @property {boolean} [baseline]
 * @property {boolean} [dropped]
 * @property {boolean} [failed]
 */

/** @param {string} id */
const element = (id) => document.getElementById(id);
/** @param {string} name */
const control = (name) => document.getElementsByName(name)[0];

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {{cases: Case[], about: object, pictures: string[]}} */
const { cases, about, pictures } = JSON.parse(element("data").textContent);
const columns = about.header.trim().split(",");

/** A number of its frame row; NaN if it has none. @param {Case} item @param {string} column */
const figureOf = (item, column) => parseFloat(about.cells[item.rows.at(-1)[columns.indexOf(column)]]);
/** @param {Case} item */
const techniqueOf = (item) => about.techniques[item.key[2]];
/** @param {number} id the case's place in `cases` @param {(Node | string)[]} children */
const caseLink = (id, ...children) => make("a", { href: `#c${id}` }, ...children);

/** To about four significant digits, as the tables have them. @param {number} number */
function figure(number) {
  const decimals = number === 0 ? 0 : 3 - Math.floor(Math.log10(Math.abs(number)));
  return isNaN(number) ? "" : number.toFixed(Math.min(Math.max(decimals, 0), 5));
}

/** @returns {Case[]} */
function matchingCases() {
  const wanted = ["device", "backend", "scene", "technique"].map((id) => element(id).value);
  const words = element("search").value.toLowerCase().split(/\s+/);
  const onlyFailed = element("failed").checked;
  return cases.filter((item) => {
    const { device, backend } = about.targets[item.key[0]];
    return (
      [device, backend, about.scenes[item.key[1]], techniqueOf(item)].every((name, i) => !wanted[i] || name === wanted[i]) &&
      words.every((word) => item.name.toLowerCase().includes(word)) &&
      (item.failed || !onlyFailed)
    );
  });
}

/**
 * The device and scene that the page speaks of: of those that match, the nearest to the ones it opens on.
 * @param {Case[]} matching
 * @returns {number[] | undefined}
 */
function chosenPanel(matching) {
  const [target, scene] = about.opening;
  const rank = (item) => 4 * (figureOf(item, "time_ms") > 0) + 2 * (item.key[1] === scene) + (item.key[0] === target);
  return matching.reduce((best, item) => (rank(item) > rank(best) ? item : best), matching[0])?.key.slice(0, 2);
}

/** The cases that match, of one device and scene. @param {number[] | undefined} panel */
const panelCases = (panel) => matchingCases().filter((item) => !item.old && `${item.key.slice(0, 2)}` === `${panel}`);

/**
 * Every data-key that these cases keep in view: each case's own, with any of its parts left blank.
 * @param {Case[]} items
 * @returns {Set<string>}
 */
function keysOf(items) {
  const keys = new Set();
  for (const item of items)
    for (const device of ["", item.key[0]])
      for (const scene of ["", item.key[1]])
        for (const technique of ["", item.key[2]]) keys.add(`${device},${scene},${technique}`);
  return keys;
}

/** @param {Case[]} items */
function csvOf(items) {
  const lines = items.flatMap((item) => item.rows.map((row) => `${row.map((at) => about.cells[at]).join(",")}\r\n`));
  return about.header + lines.join("");
}
