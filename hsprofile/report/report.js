"use strict";
const PAGE_SIZE = 50;
const NO_VERDICT = "no verdict";
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
// Never "0%" or "100%": the model is not that sure of anyone.
const percent = (p) => (p === null ? "–" : p > 0.99 ? ">99%" : p < 0.01 ? "<1%" : `${Math.round(100 * p)}%`);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Strings become text nodes, so markup in a post or an id is shown and never run.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const quiet = (text) => html("p", { class: "quiet" }, text);

function verdict(label) {
  if (label === null) return NO_VERDICT;
  return data.positive === "1" ? (label === "1" ? "flagged" : "not flagged") : `label ${label}`;
}

function chart(path) {
  const x = (i) => (path.length > 1 ? 48 + (i * 232) / (path.length - 1) : 160);
  const y = (p) => 112 - 100 * p;
  const spoken = path.map(([n, p]) => `${percent(p)} after ${count(n, "post")}`).join(", ");
  return svg("svg", { viewBox: "0 0 300 148", role: "img", "aria-label": spoken },
    ...[0, 0.5, 1].flatMap((p) => [
      svg("line", { x1: 38, x2: 292, y1: y(p), y2: y(p) }),
      svg("text", { x: 34, y: y(p) + 4, "text-anchor": "end" }, `${100 * p}%`),
    ]),
    svg("polyline", { points: path.map(([, p], i) => `${x(i)},${y(p)}`).join(" ") }),
    ...path.flatMap(([n, p], i) => [
      svg("circle", { cx: x(i), cy: y(p), r: 3.5 }, svg("title", {}, percent(p))),
      svg("text", { x: x(i), y: 129, "text-anchor": "middle" }, n),
    ]),
    svg("text", { x: 164, y: 144, "text-anchor": "middle" }, "posts read, in the input's order"));
}

function postItem(post, lang) {
  const pieces = post.text.split(" ").flatMap((piece, i) => [post.marks.includes(i) ? html("mark", {}, piece) : piece, " "]);
  return html("li", {}, html("div", { lang, dir: "auto" }, ...pieces),
    html("div", { class: "quiet" }, `post ${post.number}, +${post.weight.toFixed(2)} to the log-odds`));
}

function evidence(author) {
  if (!author.posts) return [quiet(author.note ?? `The ${data.model} model's score cannot be traced to posts.`)];
  if (!author.posts.length) return [quiet("No post raised this author's score.")];
  const shown = html("div", {});
  const button = html("button", { type: "button", class: "reveal" });
  button.show = (open) => {
    button.textContent = open ? "Hide posts" : "Show posts (may be offensive)";
    button.setAttribute("aria-expanded", open);
    shown.replaceChildren(...(open ? [
      html("ul", { class: "posts" }, ...author.posts.map((post) => postItem(post, author.lang))),
      quiet(`Words that raised the score most: ${author.words.join(", ") || "none"}`),
    ] : []));
  };
  button.onclick = () => button.show(!shown.hasChildNodes());
  button.show($("reveal").checked);
  return [button, shown];
}

function authorItem(author) {
  const facts = [author.note?.split(":")[0] ?? verdict(author.label), author.lang, count(author.n_posts, "post")];
  if (author.truth) facts.push(`true label ${author.truth}`);
  const item = html("details", { class: "author" }, html("summary", {},
    html("span", { class: "rank quiet" }, author.rank),
    html("bdi", { class: "name" }, author.author),
    html("progress", { value: author.probability ?? 0, "aria-hidden": true }),
    html("span", { class: "probability" }, percent(author.probability)),
    html("span", { class: "facts quiet" }, facts.join(" · "))));
  item.addEventListener("toggle", () => item.append(html("div", { class: "columns" },
    html("section", { class: "evidence" }, html("h3", {}, "Posts that raised the score most"), ...evidence(author)),
    author.probability === null ? "" : html("section", {}, html("h3", {}, "As posts accumulate"), chart(author.path)),
  )), { once: true });
  return item;
}

let matches = [];
let page = 0;

function showPage(number) {
  const pages = Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
  page = number;
  $("authors").replaceChildren(...matches.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(authorItem));
  $("page").textContent = `Page ${page + 1} of ${pages}`;
  $("previous").disabled = page === 0;
  $("next").disabled = page === pages - 1;
}

function turn(step) {
  showPage(page + step);
  $("authors").querySelector("summary").focus();
}

function filter() {
  const [query, lang, wanted] = [fold($("search").value.trim()), $("lang").value, $("verdict").value];
  const text = (author) => (author.folded ??= fold([author.author, ...(author.posts ?? []).map((p) => p.text)].join("\n")));
  matches = data.authors.filter((author) => (!lang || author.lang === lang)
    && (!wanted || verdict(author.label) === wanted) && (!query || text(author).includes(query)));
  $("count").textContent = `${count(matches.length, "author")}, most probable first`;
  showPage(0);
}

function fillTable(id, header, rows) {
  $(id).append(html("tr", {}, ...header.map((cell) => html("th", { scope: "col" }, cell))),
    ...rows.map(([first, ...rest]) =>
      html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)))));
}

function showChecks({ confusion, calibration, mistakes }) {
  const total = (keep) => confusion.filter(keep).reduce((sum, [, , n]) => sum + n, 0);
  const distinct = (column) => [...new Set(confusion.map((cell) => cell[column]))].sort();
  $("checks").hidden = false;
  $("checks-title").textContent = `Against your labels: ${total(([truth, label]) => truth === label)} right of `
    + `${count(total(() => true), "author")} with a label and a verdict`;
  fillTable("confusion", ["true label", ...distinct(1).map(verdict)], distinct(0).map((truth) =>
    [truth, ...distinct(1).map((label) => total(([t, l]) => t === truth && l === label))]));
  fillTable("calibration", ["predicted", "observed", "authors"],
    calibration.map(([size, predicted, observed]) => [percent(predicted), `${Math.round(100 * observed)}%`, size]));
  $("mistakes").append(...(mistakes.length ? mistakes.map((place) => authorItem(data.authors[place])) : ["None."]));
}

data.authors.forEach((author, place) => { author.rank = place + 1; });
$("summary").textContent = `${count(data.authors.length, "author")}, scored by the ${data.model} model. Percentages are `
  + `the probability of ${data.positive === null ? "the likeliest label" : `label ${data.positive}`}`
  + (data.threshold === null ? "." : `, with the cut at ${data.threshold}.`);
$("population").textContent = data.prevalence === null
  ? "Probabilities assume a population like the training authors: for the shipped models, half spreaders. "
    + "Where spreaders are rare, most flagged authors are false alarms."
  : `Probabilities assume that ${+(100 * data.prevalence).toPrecision(3)}% of these authors have label ${data.positive}.`;
for (const [id, value] of [["lang", (author) => author.lang], ["verdict", (author) => verdict(author.label)]]) {
  $(id).append(...[...new Set(data.authors.map(value))].filter(Boolean).sort().map((name) => new Option(name, name)));
}
for (const id of ["search", "lang", "verdict"]) $(id).addEventListener(id === "search" ? "input" : "change", filter);
$("filters").onsubmit = (event) => event.preventDefault();
$("reveal").onchange = () => document.querySelectorAll("button.reveal").forEach((button) => button.show($("reveal").checked));
$("previous").onclick = () => turn(-1);
$("next").onclick = () => turn(1);
if (data.checks) showChecks(data.checks);
filter();
