// What the page shows. Views listen for the parts that they depend on.

const DOUBTFUL_BELOW = 0.7;

export const state = {
  board: null, // the codebook, as the server sent it
  terms: new Map(), // by name; each knows its group
  groups: [], // the categories, then the terms left out, then the rejected ones
  fresh: new Set(), // the terms that the last change placed
  selection: [], // names of terms; the last one has the focus
  unlisted: null, // a word that is marked in a document but is not in the codebook: { term, label }
  search: "",
  view: "board",
};

const listeners = [];

export function on(parts, listener) {
  listeners.push({ parts, listener });
}

export function update(changes) {
  Object.assign(state, "selection" in changes && { unlisted: null }, changes);
  for (const { parts, listener } of listeners) if (state.board && parts.some((part) => part in changes)) listener();
}

export const isDoubtful = (term) =>
  term.group.kind === "category" && term.confidence != null && term.confidence < DOUBTFUL_BELOW;

export const categories = () => state.groups.filter((group) => group.kind === "category");

export const countDoubtful = () => state.groups.reduce((sum, group) => sum + group.doubtful, 0);

export const searchKey = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ß", "ss");

/** With umlauts spelt out, too: both "ol" and "oel" find Öl. */
const searchKeys = (text) => [searchKey(text), searchKey(text.normalize("NFD").replace(/(?<=[aou])\u0308/gi, "e"))];

/** A test of whether a term answers the search, by a spelling or by its category's label. */
export function searchTest() {
  const wanted = searchKeys(state.search);
  if (!wanted[0]) return () => true;
  return (term) =>
    (term.keys ??= searchKeys([term.term, ...term.forms, term.group.slot >= 0 ? term.group.label : ""].join("\n")))
      .some((key, way) => key.includes(wanted[way]));
}

/** A group that comes without terms is unchanged. It stays the same object, so views need not draw it again. */
export function showBoard(board) {
  const known = new Map(state.groups.map((group) => [group.id, group]));
  const groups = [
    ...board.categories.map((category) => ({ ...category, kind: "category", id: `category ${category.label}` })),
    { kind: "left-out", id: "left-out", label: "Left out", terms: board.left_out },
    { kind: "rejected", id: "rejected", label: "Rejected", terms: board.rejected },
  ].map((group) => (group.terms ? group : known.get(group.id)));
  giveSlots(groups.slice(0, -2), categories());
  const terms = new Map();
  const fresh = new Set();
  for (const group of groups) {
    // A hand-written file may list a term twice.
    group.terms = group.terms.filter((term) => !terms.has(term.term) && terms.set(term.term, term));
    if (group === known.get(group.id)) continue;
    for (const term of group.terms) {
      term.group = group;
      const before = state.terms.get(term.term)?.group;
      if (state.board && group.kind === "category" && before?.slot !== group.slot) fresh.add(term.term);
    }
    const doubt = (term) => (isDoubtful(term) ? term.confidence : 1);
    group.terms.sort((a, b) => doubt(a) - doubt(b) || b.count - a.count);
    group.doubtful = group.terms.filter(isDoubtful).length;
  }
  update({ board, groups, terms, fresh, selection: state.selection.filter((name) => terms.has(name)) });
}

/** A slot stands for a colour and a shape. A category keeps its own while others come and go, and when renamed. */
function giveSlots(now, before) {
  const slots = new Map(before.map((category) => [category.label, category.slot]));
  const used = new Set(now.map((category) => (category.slot = slots.get(category.label))));
  now.forEach((category, place) => {
    if (category.slot !== undefined) return;
    category.slot = before[place]?.slot ?? place;
    if (used.has(category.slot)) for (category.slot = 0; used.has(category.slot); ) category.slot++;
    used.add(category.slot);
  });
}
