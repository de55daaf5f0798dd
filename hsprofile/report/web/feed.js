// The open author's posts, in order. Marked ones are listed; the runs between them stay folded until asked for.
const UNFOLD_STEP = 300; // posts at a time, so that the longest feeds do not freeze the page
let feed = []; // every post; a repeat has the post that it repeats as its `head`, and is among that one's `copies`
const unfolded = new Set(); // keys of posts that are listed on request
const openedCopies = new Set(); // keys of heads
let postsByPlace = new Map();

const currentPost = () => postsByPlace.get(view.post);
const isMatch = (post) => search.patterns !== null && hasMatch(post.text, search.patterns.post);
const isNotable = (post) => post.marked || isMatch(post) || decisions.has(post.key);
const showsCopies = (head) => openedCopies.has(head.key);
const heads = () => feed.filter((post) => !post.head);
const isListed = (head) => unfolded.has(head.key) || [head, ...head.copies].some(isNotable) || head === currentPost();

/** A marked post is never folded under one that is not. */
function setFeed(posts) {
  feed = posts;
  postsByPlace = new Map(posts.map((post) => [String(post.place), post]));
  const groups = Map.groupBy(posts, (post) => `${!post.marked} ${post.original ?? post.text.trim()}`);
  for (const [head, ...copies] of groups.values()) {
    head.copies = copies;
    for (const copy of copies) copy.head = head;
  }
  for (const asked of [unfolded, openedCopies, revealed]) asked.clear();
}

/** The copies that are opened, or that show something which their head does not. */
function listedCopies(head) {
  const standsOut = (copy) => copy === currentPost() || decisions.has(copy.key) || (isMatch(copy) && !isMatch(head));
  return head.copies.filter((copy) => showsCopies(head) || standsOut(copy));
}

function gapItem(run) {
  const next = run.slice(0, UNFOLD_STEP);
  const size = (posts) => posts.reduce((sum, head) => sum + 1 + head.copies.length, 0);
  const part = run.length > next.length ? `${number(size(next))} of ` : "";
  const unfold = () => {
    for (const head of next) unfolded.add(head.key);
    showFeed();
    $("feed").querySelector(`[data-place="${run[0].place}"]`).focus({ preventScroll: true });
  };
  return html(
    "li",
    { class: "gap" },
    button(unfold, { class: "link control" }, `Show ${part}${count(size(run), "unmarked post")}`),
    html("span", { class: "printed quiet" }, `${count(size(run), "post")} not shown`),
  );
}

function showFeed() {
  const runs = [];
  for (const head of heads()) {
    const listed = isListed(head);
    if (runs.at(-1)?.listed !== listed) runs.push({ listed, heads: [] });
    runs.at(-1).heads.push(head);
  }
  const items = (head) => [head, ...listedCopies(head)].map(postItem);
  const hadFocus = $("feed").contains(document.activeElement);
  setChildren(
    $("feed"),
    runs.flatMap((run) => (run.listed ? run.heads.flatMap(items) : [gapItem(run.heads)])),
  );
  if (hadFocus) ($("feed").querySelector(".current") ?? $("author")).focus({ preventScroll: true });
  $("whole").ariaPressed = unfolded.size > 0 && heads().slice(0, UNFOLD_STEP).every(isListed);
  $("reveal").ariaPressed = revealsAll;
}

function toggleWholeFeed() {
  if ($("whole").ariaPressed === "true") unfolded.clear();
  else for (const head of heads().slice(0, UNFOLD_STEP)) unfolded.add(head.key);
  showFeed();
}

function toggleRevealAll() {
  revealsAll = !revealsAll;
  revealed.clear();
  showFeed();
}

function toggleCopies(head) {
  if (!openedCopies.delete(head.key)) openedCopies.add(head.key);
  selectPost(head);
}

function selectPost(post) {
  setView({ post: post.place });
  showFeed();
  $("feed").querySelector(".current").focus();
}

function stepPost(step) {
  const listed = heads()
    .filter(isListed)
    .flatMap((head) => [head, ...listedCopies(head)]);
  const next = listed[listed.indexOf(currentPost()) + step];
  if (next) selectPost(next);
}
