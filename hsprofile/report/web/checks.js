// The verdicts against the input's labels: the confusion matrix, calibration and the worst mistakes of each kind.
const N_WORST = 5;

function checksTitle(checked) {
  if (report.on_training_authors) {
    return [
      html("strong", {}, "These appear to be the model's own training authors,"),
      " so agreement with their labels says nothing about its accuracy.",
    ];
  }
  const nRight = checked.filter((author) => !mistakeOf(author)).length;
  const meaning = report.judges_hate ? "your labels mean repeated hate, and " : "";
  return [
    html("strong", {}, `${number(nRight)} of ${count(checked.length, "verdict")} agree with your labels.`),
    ` That measures accuracy only if ${meaning}the model was not trained on these authors.`,
  ];
}

function table(id, title, header, rows) {
  const row = ([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, ...header.map((cell) => html("th", { scope: "col" }, cell)));
  return html("section", {}, html("h3", {}, title), html("table", { id }, head, ...rows.map(row)));
}

function confusionMatrix(checked) {
  const verdicts = distinct(checked.map(verdictOf)).sort();
  const rows = [...Map.groupBy(checked, (author) => author.truth)]
    .sort()
    .map(([truth, authors]) => [
      labelInWords(truth),
      ...verdicts.map((verdict) => number(authors.filter((author) => verdictOf(author) === verdict).length)),
    ]);
  return table("confusion", "Labels and verdicts", ["your label", ...verdicts], rows);
}

function calibration() {
  const rows = report.calibration.map(([size, predicted, observed]) => [
    percent(predicted),
    `${Math.round(100 * observed)}%`,
    number(size),
  ]);
  return table("calibration", "Calibration", ["predicted", "observed", "authors"], rows);
}

/** The most confident ones: the top of the ranking or, for misses, its bottom. */
function worstMistakes(checked, kind) {
  const mistaken = checked.filter((author) => mistakeOf(author) === kind);
  const worst = (kind === "miss" ? mistaken.toReversed() : mistaken).slice(0, N_WORST);
  const items = worst.map((author) =>
    html("li", {}, authorLink(author, {}, html("bdi", {}, clip(nameOf(author), 24))), ` ${probabilityOf(author)}`),
  );
  const title = `Worst ${kind === "miss" ? "misses" : `${kind}s`}, of ${number(mistaken.length)}`;
  return html("section", { class: "mistakes" }, html("h3", {}, title), html("ol", {}, ...items));
}

function showChecks() {
  const checked = report.authors.filter(isChecked);
  $("checks").hidden = !checked.length;
  setChildren($("checks-title"), checksTitle(checked));
  const mistakes = mistakeKinds().map((kind) => worstMistakes(checked, kind));
  setChildren($("checks-body"), [confusionMatrix(checked), calibration(), ...mistakes]);
}
