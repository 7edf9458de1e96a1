// A case's pictures: against ideal or the reference with a slider, as a FLIP map, or as the pixels that are wrong.

const FOCUS_BLOCK = 16;
const FOCUS_PIXELS = 96;

/** Each view's lower picture, and the one that the slider draws over it. @type {Object<string, (string | undefined)[]>} */
let views = {};

/** @param {number[] | undefined} panel */
function showGallery(panel) {
  const figures = panelCases(panel)
    .filter((item) => !item.baseline && pictures[item.pictures[0]])
    .map((item) => {
      const image = make("img", { src: pictures[item.pictures[0]], alt: item.name });
      return make("figure", {}, caseLink(cases.indexOf(item), image), make("figcaption", {}, techniqueOf(item)));
    });
  document.querySelector("[data-panel]:not([hidden]) .gallery")?.replaceChildren(...figures);
}

/**
 * The middle of the wrong pixels in the block that has most, as shares of the picture's width and height.
 * @param {HTMLImageElement} difference in which only wrong pixels have full red
 */
function worstSpot(difference) {
  const { naturalWidth: width, naturalHeight: height } = difference;
  const context = make("canvas", { width, height }).getContext("2d");
  context.drawImage(difference, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const blocks = new Map();
  let worst = { count: 0 };
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[4 * pixel] < 240) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const key = Math.floor(y / FOCUS_BLOCK) * width + Math.floor(x / FOCUS_BLOCK);
    const { count, sumX, sumY } = blocks.get(key) ?? { count: 0, sumX: 0, sumY: 0 };
    blocks.set(key, { count: count + 1, sumX: sumX + x + 0.5, sumY: sumY + y + 0.5 });
    if (count >= worst.count) worst = blocks.get(key);
  }
  return worst.count > 0 ? [worst.sumX / worst.count / width, worst.sumY / worst.count / height] : undefined;
}

/** @param {number[]} [middle] what to keep in the middle of the window; by default, what is there now */
function layOutViewer(middle) {
  const frame = element("viewer-window");
  const under = element("viewer-under");
  const [x, y] = middle ?? [
    (frame.scrollLeft + frame.clientWidth / 2) / (frame.scrollWidth || 1),
    (frame.scrollTop + frame.clientHeight / 2) / (frame.scrollHeight || 1),
  ];
  const aspect = under.naturalWidth / under.naturalHeight || 1;
  element("viewer-stack").style.setProperty("--split", `${element("viewer-split").value}%`);
  element("viewer-stack").style.width = `calc(min(100%, 55vh * ${aspect}) * ${2 ** element("viewer-zoom").value})`;
  frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
}

/** @param {string} name */
async function showView(name) {
  const [under, over] = views[name];
  const exact = name === "difference" || name === "reference";
  const wasExact = element("viewer-stack").classList.contains("exact");
  for (const radio of document.getElementsByName("view")) radio.checked = radio.value === name;
  for (const words of document.querySelectorAll("[data-view]")) words.hidden = !words.dataset.view.split(" ").includes(name);
  element("viewer-stack").className = `${exact ? "exact" : ""} ${over ? "split" : ""}`;
  element("viewer-over").hidden = element("viewer-slider").hidden = !over;
  element("viewer-other").textContent = name;
  Object.assign(element("viewer-under"), { src: under, alt: name });
  if (over) element("viewer-over").src = over;
  const difference = exact && !wasExact && views.difference[0] ? make("img", { src: views.difference[0] }) : undefined;
  // A damaged file shows as a broken picture.
  await Promise.allSettled([element("viewer-under").decode(), difference?.decode()]);
  const spot = difference?.naturalWidth ? worstSpot(difference) : undefined;
  if (exact !== wasExact) element("viewer-zoom").value = spot ? Math.max(0, Math.log2(difference.naturalWidth / FOCUS_PIXELS)) : 0;
  layOutViewer(spot);
}

/** What the page lacks of the case's pictures, and where they are. @param {Case} item */
function absentPictures(item) {
  const paths = item.pictures.filter((picture) => typeof picture === "string");
  if (paths.length > 0) return `Not in this page: ${paths.join(", ")}`;
  if (item.pictures[0] === null) return "The results name no picture of this case.";
  return item.pictures[1] === null ? "This run kept no picture of ideal and no FLIP map." : "";
}

/**
 * @param {number} id the case's place in `cases`
 * @param {string} [clicked] which picture of a failure the reader clicked
 */
function openViewer(id, clicked) {
  const item = cases[id];
  const failure = element(`f${id}`);
  const evidence = (name) => failure?.querySelector(`img[alt=${name}]`)?.src;
  const [own, ideal, flip] = item.pictures.map((place) => pictures[place]);
  views = {
    difference: [evidence("difference")],
    reference: [evidence("reference"), evidence("actual")],
    ideal: [own && ideal, own],
    flip: [flip],
    picture: [own],
  };
  const offered = Object.keys(views).filter((name) => views[name][0]);
  for (const radio of document.getElementsByName("view")) radio.parentElement.hidden = !offered.includes(radio.value);
  const note = failure?.querySelector("p") ?? element(`c${id}`).querySelector(".note");
  const error = figureOf(item, "flip_decals");
  element("viewer-title").textContent = `${item.status}: ${item.name} on ${about.targets[item.key[0]].device}`;
  element("viewer-note").textContent = `${isNaN(error) ? "" : `Visible error on decals: ${error.toFixed(4)}. `}${note?.textContent ?? ""}`;
  element("viewer-source").textContent = failure?.querySelector(".source").textContent || absentPictures(item);
  element("viewer-command").textContent = item.repeat ?? "";
  element("viewer-repeat").hidden = !item.repeat;
  for (const part of document.querySelectorAll("#viewer-controls, #viewer-window")) part.hidden = offered.length === 0;
  for (const part of document.querySelectorAll("#viewer-slider, [data-view]")) part.hidden = true;
  element("viewer-zoom").value = 0;
  element("viewer-split").value = 50;
  element("viewer-stack").className = "";
  element("viewer").showModal();
  const wanted = clicked === "actual" ? "reference" : clicked;
  if (offered.length > 0) showView(offered.includes(wanted) ? wanted : offered[0]);
}

function startViewer() {
  element("viewer").addEventListener("input", ({ target }) => (target.name === "view" ? showView(target.value) : layOutViewer()));
}
