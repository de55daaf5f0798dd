// One post: what is known of it, its text once that is asked for, and the reviewer's decision.
const revealed = new Set(); // keys of posts
let revealsAll = false;

/** A post that the model did not assess may be offensive too, so only asking for it, or its context, shows it. */
function isVeiled(post) {
  if (revealsAll || revealed.has(post.key)) return false;
  const isAssessed = report.judges_hate && !post.foreign;
  return post.offensive || (!isAssessed && !unfolded.has(post.key));
}

function toggleReveal(post) {
  if (!revealed.delete(post.key)) revealed.add(post.key);
  selectPost(post);
}

function postTags(post) {
  const marked =
    post.marked && (report.judges_hate ? `looks hateful (${percent(post.probability)})` : "raised the score");
  const finding = [post.kind, post.target && `against ${post.target}`].filter(Boolean).join(" ");
  const decided = choiceInWords(post, POST_CHOICES);
  return [
    marked && html("span", { class: "verdict flag" }, marked),
    finding && html("span", { class: "kind" }, finding),
    post.foreign && html("span", {}, `in another language (${clip(post.lang ?? "", 12)}), not scored`),
    post.repost && html("span", {}, "repost"),
    isMatch(post) && html("mark", { class: "match" }, "matches the search"),
    decided && html("span", { class: "decided" }, `Decided: ${decided}`),
  ];
}

function postSource(post) {
  const time = isDated(post) && isoTime(post.time);
  const isWebLink = /^https?:\/\/\S+$/i.test(post.link ?? "");
  const file = post.file === undefined ? "" : `file ${post.file + 1}, `;
  return [
    html("span", { class: "row" }, `${file}row ${post.row}`),
    time && html("time", { datetime: time }, `${time.slice(0, 16).replace("T", " ")} UTC`),
    isWebLink &&
      html("a", { href: post.link, title: post.link, target: "_blank", rel: "noopener noreferrer" }, "original"),
  ];
}

function postText(post) {
  if (isVeiled(post)) {
    const offer = html("u", { class: "control" }, "Show");
    return button(() => toggleReveal(post), { class: "veil" }, "Text hidden: it may be offensive. ", offer);
  }
  const text = markedText(legible(post.text), search.patterns?.post, post.words?.map(legible));
  return html("p", { class: "text", lang: post.lang ?? null, dir: "auto" }, text);
}

function postItem(post) {
  const isCurrent = post === currentPost();
  const { note } = decisionOn(post);
  const copies =
    post.copies?.length &&
    button(
      () => toggleCopies(post),
      { class: "link copies", "aria-expanded": showsCopies(post) },
      `posted ${number(post.copies.length + 1)} times`,
    );
  const classes = ["post", post.marked && "marked", post.head && "copy", isCurrent && "current"];
  return html(
    "li",
    { class: classes.filter(Boolean).join(" "), tabindex: -1, "data-place": post.place },
    html(
      "div",
      { class: "about quiet" },
      ...postTags(post),
      copies,
      ...postSource(post),
      !isCurrent && button(() => selectPost(post), { class: "link control choose" }, "decide"),
    ),
    postText(post),
    note && html("p", { class: isCurrent ? "printed" : "quiet" }, `Note: ${legible(note)}`),
    isCurrent && decisionControls(post, POST_CHOICES, "Note on this post"),
  );
}
