// The menus that narrow the list. Each has the options that it offers, and the values that an author has.
const UNDECIDED = "undecided";
const MENUS = {
  verdict: {
    options: () => [
      ...(report.positive === null ? report.labels.map(labelInWords) : [FLAGGED, "not flagged"]),
      NO_VERDICT,
    ],
    values: (author) => [verdictOf(author)],
  },
  target: {
    options: () => distinct(report.authors.flatMap(MENUS.target.values)).sort(),
    values: (author) => author.targets.map(([target]) => target),
  },
  decision: {
    options: () => [UNDECIDED, ...authorChoices().map(({ words }) => words)],
    values: (author) => [(decisions.has(author.key) && choiceInWords(author, authorChoices())) || UNDECIDED],
  },
  mistake: {
    options: () => (report.authors.some(isChecked) ? [...mistakeKinds(), "no mistake"] : []),
    values: (author) => (isChecked(author) ? [mistakeOf(author) ?? "no mistake"] : []),
  },
  lang: {
    options: () =>
      distinct(report.authors.map((author) => author.lang))
        .filter(Boolean)
        .sort(),
    values: (author) => [author.lang],
  },
};

const activeMenus = () => Object.keys(MENUS).filter((name) => view[name]);
const searchedAuthors = () => (search.found ? [...search.found.keys()] : report.authors);

function matchingAuthors() {
  const active = activeMenus();
  return searchedAuthors().filter((author) => active.every((name) => MENUS[name].values(author).includes(view[name])));
}

function buildMenus() {
  for (const [name, menu] of Object.entries(MENUS)) {
    const options = menu.options().map((value) => new Option(clip(value, 24), value));
    setChildren($(name), [new Option("all", ""), ...options]);
    $(name).parentElement.hidden = !options.length;
  }
}

/** Says what the list is limited to, and why authors whom the reviewer may expect are not in it. */
function explainMatches(nMatches) {
  const query = `“${clip(search.query.trim(), 60)}”`;
  const filters = activeMenus().map((name) => `${name === "lang" ? "language" : name}: ${clip(view[name], 24)}`);
  const nHidden = searchedAuthors().length - nMatches;
  const nUnsearched = search.found ? tally((author) => author.n_posts && author.held !== "whole") : 0;
  const clear = () => go(Object.fromEntries(activeMenus().map((name) => [name, ""])));
  return [
    search.found?.size && `${count(search.found.size, "author")} with ${query} in their name or posts. `,
    search.found?.size === 0 && `No name or post has ${query}. Words must match whole: use * for any letters. `,
    nUnsearched && `The feeds of ${count(nUnsearched, "author")} are not all here to search. `,
    nHidden && `${count(nHidden, "author")} hidden by the filters (${filters.join(", ")}). `,
    nHidden && button(clear, { id: "clear-filters", class: "control link" }, "Clear filters"),
  ];
}
