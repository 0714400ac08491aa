// One group of terms on the board.

import { merge, remove, rename, split } from "./category-actions.js";
import { button, counted, html, number } from "./dom.js";
import { colourOf, marker } from "./marker.js";
import { isDoubtful, state } from "./state.js";
import { addTerm } from "./term-actions.js";

const HINTS = {
  "left-out": "Frequent terms in no category. Move the ones that belong in one.",
  rejected: "Never marked in the texts, and never suggested again.",
};

/** `shown` are the terms to draw. `hidden` more are behind the button that calls `toggle`. */
export function card(group, shown, { hidden, expanded, toggle }) {
  const isCategory = group.kind === "category";
  return html(
    "section",
    { class: `card ${group.kind}`, "data-group": group.id, "--colour": colourOf(group) },
    html(
      "header",
      {},
      marker(group),
      html("h2", { ondblclick: isCategory && (() => rename(group)) }, group.label),
      html("span", { class: "size" }, counted(group.terms.length, "term")),
      isCategory ? menu(group) : html("span", { class: "hint" }, HINTS[group.kind]),
      !isCategory && more(),
    ),
    shown.length
      ? html("div", { role: "listbox", "aria-multiselectable": "true", "aria-label": group.label }, shown.map(chip))
      : html("p", { class: "hint" }, "Drop terms here."),
    isCategory && more(),
  );

  function more() {
    const text = hidden ? `Show ${number(hidden)} more` : "Show fewer";
    return (hidden || expanded) && button(text, toggle, { class: "plain more", "data-key": `more ${group.id}` });
  }
}

export function chipClass(term) {
  const isDecided = term.group.kind === "category" && term.confidence == null;
  return ["chip", isDoubtful(term) && "doubtful", isDecided && "decided", state.fresh.has(term.term) && "fresh"]
    .filter(Boolean)
    .join(" ");
}

const chip = (term, place) =>
  html(
    "div",
    {
      class: chipClass(term),
      role: "option",
      "aria-selected": "false",
      "aria-label": term.count > 1 ? `${term.term} ${number(term.count)}` : term.term,
      "aria-description": isDoubtful(term) && "doubtful",
      tabindex: place ? -1 : 0,
      draggable: "true",
      "data-term": term.term,
      "data-key": `term ${term.term}`,
    },
    term.term,
    term.count > 1 && html("small", {}, ` ${number(term.count)}`),
  );

function menu(group) {
  const item = (text, action) =>
    button(text, () => {
      items.hidePopover();
      action(group);
    });
  const items = html(
    "div",
    { class: "menu", popover: "auto", onbeforetoggle: prepare, onkeydown },
    item("Rename…", rename),
    item("Add a term…", () => addTerm(group.label)),
    item("Merge into…", merge),
    item("Split…", split),
    item("Delete…", remove),
  );
  const opener = button("⋯", null, {
    class: "plain",
    "aria-label": `Edit ${group.label}`,
    title: "Rename, merge, split or delete",
    "data-key": `menu ${group.slot}`,
  });
  opener.popoverTargetElement = items;

  function prepare() {
    items.firstChild.autofocus = true;
    const { right, bottom } = opener.getBoundingClientRect();
    items.style.inset = `${Math.min(bottom, innerHeight - 190)}px ${innerWidth - right}px auto auto`;
  }

  function onkeydown(event) {
    const sibling = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
    if (!sibling) return;
    event.preventDefault();
    event.target[sibling]?.focus();
  }

  return [opener, items];
}
