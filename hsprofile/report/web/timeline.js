// When an author posted: a bar for each stretch of time, with the marked posts at its foot.
const N_BARS = 48;
const CHART_HEIGHT = 40;

function timeline(posts) {
  const dated = posts.filter(isDated).sort((a, b) => a.time - b.time);
  if (dated.length < 2) return null;
  const [first, last] = [dated[0].time, dated.at(-1).time];
  const barOf = (post) => Math.min(N_BARS - 1, Math.floor((N_BARS * (post.time - first)) / (last - first || 1)));
  const bars = [...Map.groupBy(dated, barOf)];
  const tallest = Math.max(...bars.map(([, members]) => members.length));
  const rectangle = (x, n, name) => {
    const height = Math.max(4, (CHART_HEIGHT * n) / tallest); // one post among thousands still shows
    return n && svg("rect", { class: name, x, y: CHART_HEIGHT - height, width: 0.8, height });
  };
  const shapes = bars.map(([x, members]) => {
    const marked = members.filter((post) => post.marked);
    const title = `${day(members[0].time)}: ${count(members.length, "post")}, ${number(marked.length)} marked`;
    return svg(
      "g",
      { onclick: () => selectPost(marked[0] ?? members[0]) },
      svg("title", {}, title),
      rectangle(x, members.length, "all"),
      rectangle(x, marked.length, "marked"),
    );
  });
  const marked = dated.filter((post) => post.marked);
  const span = marked.length && distinct([day(marked[0].time), day(marked.at(-1).time)]).join(" to ");
  const undated = dated.length < posts.length ? `, without ${number(posts.length - dated.length)} undated` : "";
  const caption = `Posts over time${undated}.${span ? ` Marked posts: ${span}.` : ""}`;
  const attributes = { viewBox: `0 0 ${N_BARS} ${CHART_HEIGHT}`, preserveAspectRatio: "none", role: "img" };
  return html(
    "figure",
    { class: "timeline quiet" },
    html("figcaption", {}, caption),
    svg("svg", { ...attributes, "aria-label": `Posts from ${day(first)} to ${day(last)}` }, ...shapes),
    html("div", { class: "axis" }, html("span", {}, day(first)), html("span", {}, day(last))),
  );
}
