// Reviewing by keyboard.

/** Each key with what it does, in words and in deed. */
function shortcuts() {
  const onAuthor = (action) => () => shownAuthor && action(shownAuthor);
  const onPost = (action) => () => currentPost() && action(currentPost());
  const deciding = (noun, choices, on) =>
    choices
      .filter(({ key }) => key)
      .map(({ key, words, choice }) => [
        key,
        `decide on the ${noun}: ${words}`,
        on((subject) => toggleChoice(subject, choice)),
      ]);
  return [
    ["j", "next author", () => stepAuthor(1)],
    ["k", "previous author", () => stepAuthor(-1)],
    ...deciding("author", authorChoices(), onAuthor),
    ["c", "write a note on the author", onAuthor(() => $("author").querySelector("textarea").focus())],
    ["n", "next post", () => stepPost(1)],
    ["p", "previous post", () => stepPost(-1)],
    ["r", "show or hide the post's text", onPost(toggleReveal)],
    ...deciding("post", POST_CHOICES, onPost),
    ["m", "write a note on the post", onPost(() => $("feed").querySelector("textarea").focus())],
    ["w", "show or fold the unmarked posts", onAuthor(toggleWholeFeed)],
    ["a", "show or hide all offensive text", onAuthor(toggleRevealAll)],
    ["/", "search", () => $("search").select()],
    ["?", "list these keys", () => $("keys").showModal()],
  ];
}

function buildKeyList() {
  const entries = [...shortcuts(), ["Esc", "leave a note, the search or a menu"]];
  setChildren(
    $("key-list"),
    entries.flatMap(([key, words]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, words)]),
  );
}

// Keys wait their turn: a decision typed right after "next author" must not land on the author before.
let lastKeyAction = Promise.resolve();

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || $("keys").open) return;
  if (event.target.matches("textarea, select, [type=search]")) {
    if (event.key !== "Escape") return;
    event.preventDefault(); // it would empty the search
    return (event.target.closest(".post") ?? $("author")).focus({ preventScroll: true });
  }
  const [key, , action] = shortcuts().find(([each]) => each === event.key.toLowerCase()) ?? [];
  if (!action || (event.repeat && !"jknp".includes(key))) return;
  event.preventDefault();
  lastKeyAction = lastKeyAction.then(action).catch(reportError);
}
