// The ranked list of the authors who match, a page at a time.
const PAGE_SIZE = 50;
let matches = [];
let isPrinting = false;

/** A real link, so that it can be copied or opened in another tab. */
function authorLink(author, attributes, ...children) {
  const changes = { author: author.key, post: "" };
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes, { asStep: true }).then(focusAuthor);
  };
  return html("a", { href: addressWith(changes), onclick, ...attributes }, ...children);
}

const verdictBadge = (author) =>
  html("span", { class: `verdict${isFlagged(author) ? " flag" : ""}` }, verdictOf(author));

function authorRow(author) {
  const { choice, note } = decisionOn(author);
  const nFound = search.found?.get(author);
  const facts = [
    author.n_posts && findingInWords(author),
    author.note && clip(author.note, 60),
    clip(author.lang, 12),
    mistakeOf(author),
    nFound && `${count(nFound, "matching post")}`,
  ];
  const link = authorLink(
    author,
    { "aria-current": author === openAuthor() ? "true" : null },
    html("span", { class: "rank quiet" }, number(author.rank)),
    html("bdi", { class: "name" }, markedText(clip(nameOf(author), 80), search.patterns?.name)),
    verdictBadge(author),
    html("span", { class: "probability" }, probabilityOf(author)),
    html("span", { class: "facts quiet" }, facts.filter(Boolean).join(" · ")),
    choice && html("span", { class: "decided" }, `Decided: ${choiceInWords(author, authorChoices())}`),
    note && html("span", { class: "note printed" }, `Note: ${legible(note)}`),
  );
  return html("li", { class: isFlagged(author) ? "flagged" : null }, link);
}

const pageCount = () => Math.max(1, Math.ceil(matches.length / PAGE_SIZE));

/** The page that the reviewer turned to or else the one that holds the open author, from 1. */
function pageNumber() {
  const ofOpenAuthor = 1 + Math.floor(Math.max(0, matches.indexOf(openAuthor())) / PAGE_SIZE);
  return Math.min(Math.max(1, parseInt(view.page) || ofOpenAuthor), pageCount());
}

function showList() {
  matches = matchingAuthors();
  const page = pageNumber();
  const shown = isPrinting ? matches : matches.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const [hadFocus, scrolled] = [$("authors").contains(document.activeElement), $("authors").scrollTop];
  $("count").textContent = `${count(matches.length, "author")}, most probable first`;
  setChildren($("explanation"), explainMatches(matches.length));
  setChildren($("authors"), shown.map(authorRow));
  $("authors").scrollTop = scrolled;
  $("page").textContent = `Page ${page} of ${pageCount()}`;
  $("pages").hidden = pageCount() === 1;
  $("previous").disabled = page === 1;
  $("next").disabled = page === pageCount();
  if (hadFocus) currentRow()?.focus({ preventScroll: true });
}

const currentRow = () => $("authors").querySelector("[aria-current]");

/** Moves the list alone, and not the page around it. */
function scrollToCurrentRow() {
  const list = $("authors");
  const top = currentRow()?.offsetTop ?? 0;
  const isInSight = top >= list.scrollTop && top + 100 <= list.scrollTop + list.clientHeight;
  if (!isInSight) list.scrollTop = top - list.clientHeight / 3;
}

async function turnPage(step) {
  await go({ page: pageNumber() + step });
  $("authors").querySelector("a").focus();
}

/** Goes by rank, so that it also works from an author whom a decision has just taken out of the list. */
function neighbour(step) {
  const rank = openAuthor()?.rank ?? 0;
  return step > 0 ? matches.find((each) => each.rank > rank) : matches.findLast((each) => each.rank < rank);
}

async function stepAuthor(step) {
  const next = neighbour(step);
  if (next) await go({ author: next.key, post: "", page: "" }).then(focusAuthor);
}

function setPrinting(printing) {
  isPrinting = printing;
  showDecisions();
}
