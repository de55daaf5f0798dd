// How numbers, labels and authors are put into words.
const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const share = (fraction) => `${+(100 * fraction).toPrecision(3)}%`;
const isoTime = (seconds) => new Date(1000 * seconds).toISOString();
const day = (seconds) => isoTime(seconds).slice(0, 10);
const nameOf = (author) => author.handle || author.id;
const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** With as many decimals as it takes to stay on its own side of the cut. Never 0% or 100%: no model is that sure. */
function percent(probability, cut = null) {
  if (probability > 0.99 && (cut ?? 0) <= 0.99) return ">99%";
  if (probability < 0.01 && (cut ?? 1) >= 0.01) return "<1%";
  const rounded = (decimals) => +probability.toFixed(decimals + 2);
  const isOnItsSide = (decimals) => cut === null || rounded(decimals) >= cut === probability >= cut;
  const decimals = [0, 1, 2, 3].find((each) => rounded(each) > 0 && rounded(each) < 1 && isOnItsSide(each));
  if (decimals === undefined) return `${probability < cut ? "<" : "≥"}${share(cut)}`;
  return `${(100 * rounded(decimals)).toFixed(decimals)}%`;
}

/** One figure or, where the languages differ, one for each. */
function sharesInWords(byLanguage) {
  const figures = distinct(Object.values(byLanguage).map(share));
  if (figures.length < 2) return figures.join("");
  return Object.entries(byLanguage)
    .map(([lang, fraction]) => `${share(fraction)} (${lang})`)
    .join(" and ");
}

const hasSpreaderLabels = () => report.labels.join() === "0,1";

function labelInWords(label) {
  if (!hasSpreaderLabels()) return clip(label, 40);
  return { 1: "spreader", 0: "not a spreader" }[label] ?? clip(label, 40);
}

/** "7 of 200 posts look hateful, 5 of them against immigrants", with up to `nTargets` targets. */
function findingInWords(author, nTargets = 1) {
  const posts = count(author.n_posts, "post");
  if (author.n_hateful === null || !author.n_posts) return posts;
  if (!author.n_hateful) return `none of ${posts} looks hateful`;
  const hateful = `${number(author.n_hateful)} of ${posts} ${author.n_hateful === 1 ? "looks" : "look"} hateful`;
  const targets = author.targets.slice(0, nTargets).map(([target, n], place) => {
    if (n === author.n_hateful) return `${n === 1 ? "" : "all "}against ${target}`;
    return `${number(n)} ${place ? "" : "of them "}against ${target}`;
  });
  return [hateful, ...targets].join(", ");
}
