// The top of the page: what was asked, how many are flagged, how far to trust that, and what is left out.
const tally = (test) => report.authors.filter(test).length;
const flagsSpreaders = () => hasSpreaderLabels() && report.positive === "1";

function headline() {
  const nUnjudged = tally((author) => author.label === null);
  const unjudged = nUnjudged ? `; no verdict on ${number(nUnjudged)}` : "";
  const all = count(report.authors.length, "author");
  if (report.positive === null) return `${all}, each with the label that the model chose${unjudged}`;
  const meaning = flagsSpreaders() ? "" : ` as “${labelInWords(report.positive)}”`;
  const cut = isCutMoved() ? share(view.cut) : sharesInWords(report.cuts);
  const rule = cut ? `at a cut of ${cut}` : "where that is the model's choice of label";
  return `${number(tally(isFlagged))} of ${all} flagged${meaning}, ${rule}${unjudged}`;
}

/** If each probability is right, a flag is wrong with the chance that is left over. */
function wrongFlags() {
  const flagged = report.authors.filter(isFlagged);
  if (!flagged.length) return "";
  const expected = flagged.reduce((sum, author) => sum + 1 - author.probability, 0);
  const inAll = expected < 1 ? "" : `: about ${number(Math.round(expected))} of the ${number(flagged.length)}`;
  const rate = `${percent(expected / flagged.length)} of the time${inAll}`;
  const own = `By the model's own probabilities, a flag here is wrong ${rate}.`;
  const checked = flagged.filter(isChecked);
  if (!checked.length || report.on_training_authors) return own;
  const nWrong = checked.filter(mistakeOf).length;
  return `${own} By your labels, ${number(nWrong)} of ${number(checked.length)} ${nWrong === 1 ? "is" : "are"} wrong.`;
}

function assumption() {
  if (report.positive === null) return "The probabilities assume authors like those that the model was trained on.";
  const are = flagsSpreaders() ? "are spreaders" : `are “${labelInWords(report.positive)}”`;
  return (
    `The probabilities assume that ${sharesInWords(report.prevalences)} of such authors ${are}, and that they ` +
    "write like those that the model learned from. Where fewer are, more flags are false alarms, and possibly most."
  );
}

function question() {
  if (report.judges_hate) {
    return (
      `The ${report.model} model gives the probability that an author is a spreader: someone who repeatedly ` +
      "posts hate. It can mistake quotation, irony and reclaimed words for hate, and it misses coded hate."
    );
  }
  const label = report.positive === null ? "each author's label" : `the label “${labelInWords(report.positive)}”`;
  return (
    `The ${report.model} model gives the probability of ${label} in the task that it was trained on. That is not ` +
    "the same as posting hate: it also reacts to topic, rudeness and dialect."
  );
}

function leftOut() {
  const partial = report.authors.filter((author) => author.n_posts && author.held !== "whole");
  if (!partial.length) return "";
  const nExcerpts = partial.filter((author) => author.held).length;
  const kept = nExcerpts ? `only the hateful posts of ${number(nExcerpts)} more, and ` : "and ";
  return (
    `To stay quick, this page holds the whole feeds of ${count(
      tally(({ held }) => held === "whole"),
      "author",
    )}, ` +
    `the highest-ranked that fit, ${kept}no posts of the other ${number(partial.length - nExcerpts)}. ` +
    "Search covers only the posts that it holds."
  );
}

function showLimits() {
  $("assumption").textContent = assumption();
  $("question").textContent = question();
  $("left-out").textContent = leftOut();
  $("cut-control").hidden = report.positive === null;
}

function showSummary() {
  $("headline").textContent = headline();
  $("wrong-flags").textContent = wrongFlags();
  $("cut").value = 100 * (isCutMoved() ? view.cut : (Object.values(report.cuts)[0] ?? 0.5));
  $("cut").ariaValueText = `${$("cut").value}%`;
  $("cut-reset").disabled = !isCutMoved();
}

function showProgress() {
  const nAuthors = tally((author) => decisionOn(author).choice);
  const nPosts = decidedPostKeys().filter((key) => decisionOn({ key }).choice).length;
  $("progress").textContent = `Decided: ${count(nAuthors, "author")} and ${count(nPosts, "post")}`;
  $("forget").disabled = !decisions.size;
}
