// Verdicts and mistakes at the cut that the reviewer has chosen.
const FLAGGED = "flagged";
const NO_VERDICT = "no verdict";

const isCutMoved = () => report.positive !== null && view.cut > 0 && view.cut < 1;
const cutFor = (author) => (isCutMoved() ? Number(view.cut) : (report.cuts[author.lang] ?? null));
const probabilityOf = (author) => (author.label === null ? "–" : percent(author.probability, cutFor(author)));
const hasTooFewHateful = (author) => (author.n_hateful ?? 0) < report.min_hateful;

function isFlagged(author) {
  if (author.label === null) return false;
  if (!isCutMoved()) return author.label === report.positive;
  return author.probability >= cutFor(author) && !hasTooFewHateful(author);
}

function verdictOf(author) {
  if (author.label === null) return NO_VERDICT;
  if (report.positive === null) return labelInWords(author.label);
  return isFlagged(author) ? FLAGGED : "not flagged";
}

/** Whether the input gave the author a label that the verdict can be compared with. */
const isChecked = (author) => author.label !== null && report.labels.includes(author.truth);
const mistakeKinds = () => (report.positive === null ? ["wrong label"] : ["false alarm", "miss"]);

/** One of `mistakeKinds()`, or null. */
function mistakeOf(author) {
  if (!isChecked(author)) return null;
  if (report.positive === null) return author.label === author.truth ? null : "wrong label";
  if (isFlagged(author) === (author.truth === report.positive)) return null;
  return isFlagged(author) ? "false alarm" : "miss";
}
