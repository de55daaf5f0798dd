// Start the page, and keep what it shows in step with the address and the decisions.

async function showView() {
  readView();
  for (const name of FILTERS) if ($(name).value !== view[name]) $(name).value = view[name];
  document.body.ariaBusy = true;
  if (view.search !== search.query) await runSearch(view.search);
  if (view.search !== search.query) return; // a newer search has taken over
  showSummary();
  showChecks();
  showList();
  await showAuthor();
  scrollToCurrentRow();
  if (neighbour(1)) feedOf(neighbour(1)); // so that the next author opens at once
  document.body.ariaBusy = false;
}

function go(changes, options) {
  setView(changes, options);
  tell();
  return showView();
}

function showDecisions() {
  showProgress();
  showList();
  document.querySelectorAll(".decide").forEach(refreshDecisionControls);
  if (shownAuthor) showFeed();
}

function listen() {
  for (const name of FILTERS) {
    $(name).addEventListener(name in MENUS ? "change" : "input", () => go({ [name]: $(name).value, page: "" }));
  }
  $("filters").onsubmit = (event) => event.preventDefault();
  $("cut").oninput = () => go({ cut: $("cut").value / 100 });
  $("cut-reset").onclick = () => go({ cut: "" });
  $("previous").onclick = () => turnPage(-1);
  $("next").onclick = () => turnPage(1);
  $("export-authors").onclick = exportAuthors;
  $("export-posts").onclick = exportPosts;
  $("import").onclick = () => $("import-file").click();
  $("import-file").onchange = ({ target }) =>
    importFiles([...target.files]).then(() => {
      target.value = "";
    });
  $("forget").onclick = forgetDecisions;
  $("help").onclick = () => $("keys").showModal();
  addEventListener("keydown", onKey);
  addEventListener("popstate", showView);
  addEventListener("pageshow", (event) => event.persisted && showView());
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(storagePrefix())) return;
    takeStored(key, newValue);
    showDecisions();
  });
}

async function start() {
  await loadReport();
  if (report.authors.length) await feedOf(report.authors[0]);
  loadDecisions();
  buildMenus();
  buildKeyList();
  showLimits();
  showProgress();
  listen();
  await showView();
  if (currentPost()) selectPost(currentPost());
  else if (shownAuthor) focusAuthor();
}

start().catch((error) => tell(`This report is damaged, or needs a newer browser: ${error.message}`));
