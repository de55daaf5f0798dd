// The open author: the verdict and its grounds, the reviewer's decision, and the feed.
let shownAuthor = null;

function grounds(author) {
  const isHeldBack = author.label !== null && hasTooFewHateful(author) && author.probability >= cutFor(author);
  const repeats = author.n_hateful && feed.some((post) => post.marked && post.head) ? ", counting repeats once" : "";
  return [
    author.n_posts && `${sentence(findingInWords(author, Infinity))}${repeats}.`,
    author.note && `No verdict: ${clip(author.note, 300)}.`,
    isHeldBack && `No one is flagged with fewer than ${report.min_hateful} distinct hateful posts.`,
    author.truth && `Labelled “${labelInWords(author.truth)}” in the input.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function aboutFeed(author) {
  const alone = "To see them all, make a report of fewer authors.";
  if (!author.held) return author.n_posts ? `This author's posts are left out, to keep the page small. ${alone}` : "";
  if (author.held === "excerpt") return `Only this author's hateful posts are here, to keep the page small. ${alone}`;
  if (!feed.length) return "";
  const order = feed.every(isDated) ? "Oldest first." : "In the input's order.";
  if (report.judges_hate) return order;
  const caution = "This model cannot tell which posts are offensive.";
  if (!report.n_traced) return `${order} No score in this report is traced to posts. ${caution}`;
  if (author.rank > report.n_traced) {
    const limit = `Only the first ${number(report.n_traced)} scores are traced to posts (--trace sets that).`;
    return `${order} ${limit} ${caution}`;
  }
  return `${order} The few that raised the score most, if any did, are marked. ${caution}`;
}

function authorPane(author) {
  const keyed = (id, action, words, key) =>
    button(action, { id, "aria-keyshortcuts": key }, words, html("kbd", { "aria-hidden": true }, key));
  return [
    html(
      "nav",
      { class: "control buttons", "aria-label": "Authors" },
      button(closeAuthor, { id: "close" }, "← List"),
      keyed("previous-author", () => stepAuthor(-1), "Previous", "k"),
      keyed("next-author", () => stepAuthor(1), "Next", "j"),
    ),
    html("h2", {}, html("bdi", {}, clip(nameOf(author), 80)), " ", html("span", { id: "standing" })),
    author.handle && quiet(`id ${clip(author.id, 80)}`),
    html("p", { id: "grounds" }),
    decisionControls(author, authorChoices(), "Note on this author"),
    author.held === "whole" && timeline(feed),
    html(
      "div",
      { class: "control buttons", hidden: feed.length ? null : "" },
      keyed("whole", toggleWholeFeed, "Show unmarked posts", "w"),
      keyed("reveal", toggleRevealAll, "Show offensive text", "a"),
    ),
    quiet(aboutFeed(author)),
    html("ol", { id: "feed" }),
  ];
}

/** The pane is built again only for another author, so that searching and filtering keep the reviewer's place. */
async function showAuthor() {
  const author = openAuthor();
  document.body.classList.toggle("has-author", Boolean(author));
  if (!author) {
    shownAuthor = null;
    setFeed([]);
    const missing = view.author && `This report has no author ${clip(view.author, 80)}. `;
    return setChildren($("author"), [quiet(`${missing}Choose an author, or press J for the first.`)]);
  }
  if (author !== shownAuthor) {
    const posts = await postsOf(author);
    if (author !== openAuthor()) return; // the reviewer has moved on
    shownAuthor = author;
    setFeed(posts);
    setChildren($("author"), authorPane(author));
  }
  setChildren($("standing"), [verdictBadge(author), ` ${probabilityOf(author)}`]);
  $("grounds").textContent = grounds(author);
  showFeed();
}

/** Scrolls only if the top of the pane is out of sight. */
function focusAuthor() {
  const { top } = $("author").getBoundingClientRect();
  $("author").focus({ preventScroll: true });
  if (top < 0 || top > innerHeight * 0.6) $("author").scrollIntoView();
}

async function closeAuthor() {
  const { rank } = openAuthor();
  await go({ author: "", post: "", page: pageNumber() }, { asStep: true });
  $("authors").children[matches.findIndex((author) => author.rank === rank) % PAGE_SIZE]?.firstChild.focus();
}
