// Starts the page, and connects its header.

import "./tabs.js"; // first: a view must be visible before it can measure or focus anything
import "./board.js";
import "./coverage.js";
import "./documents.js";
import { byId, fill, number } from "./dom.js";
import "./dragging.js";
import { download, publish, suggest } from "./finishing.js";
import "./inspector.js";
import "./map.js";
import { warn } from "./notices.js";
import { isSaving, redo, refresh, undo } from "./saving.js";
import { showShortcuts } from "./shortcuts.js";
import "./sidebar.js";
import { countDoubtful, on, searchTest, state, update } from "./state.js";
import { addWord, nextDoubtful } from "./term-actions.js";

const buttons = { undo, redo, suggest, download, publish, help: showShortcuts, "next-doubtful": nextDoubtful };
for (const [id, action] of Object.entries(buttons)) byId(id).onclick = () => state.board && action();

on(["board"], () => {
  const { board } = state;
  document.title = `${board.domain} · anea-graph`;
  fill(byId("name"), board.domain);
  for (const step of ["undo", "redo"]) Object.assign(byId(step), { disabled: !board[step], title: board[step] ?? "" });
  const doubtful = countDoubtful();
  Object.assign(byId("next-doubtful"), { hidden: !doubtful, textContent: `${number(doubtful)} doubtful · next ›` });
});

const search = byId("search");
search.oninput = () => update({ search: search.value.trim() });
search.onkeydown = (event) => {
  if (event.key === "Escape" && !search.value) search.blur(); // the browser itself clears a search
  if (event.key !== "Enter" || !state.search || state.view === "documents") return;
  event.preventDefault();
  const first = state.terms.get(state.search) ?? state.groups.flatMap((group) => group.terms).find(searchTest());
  if (first) update({ selection: [first.term], focus: true });
  else addWord(state.search);
};
on(["search"], () => search.value.trim() === state.search || (search.value = state.search));

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  warn(event.reason.message);
});
addEventListener("beforeunload", (event) => isSaving() && event.preventDefault());
addEventListener("focus", refresh);
refresh();
