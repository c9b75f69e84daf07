// The tree as a list of rows, with its search, its role filter and the keys of ARIA's tree view pattern.

const rows = new Map();
const folded = new Set(); // of keys, which outlast an undo
const wantedRoles = new Set();

const isFiltered = () => Boolean(byId("search").value.trim() || wantedRoles.size);

function fitsFilter(node) {
  const query = byId("search").value.trim().toLowerCase();
  const words = [node.name, node.description, node.text, node.value, node.role, node.rule];
  const fitsQuery = words.some((word) => String(word ?? "").toLowerCase().includes(query));
  return fitsQuery && (!wantedRoles.size || wantedRoles.has(node.role));
}

// What is selected always shows, even once an edit has made it unlike the search.
const shows = (node) => fitsFilter(node) || state.selected.has(node);
const hidesSomething = (node) => walk(node).some((inner) => !inner.children.length && !shows(inner));

function rowText(node) {
  const hasValue = node.value !== null && node.value !== undefined && node.value !== node.name;
  const unusual = Object.keys(STATES).filter((key) => stateOf(node, key) !== STATES[key]);
  const states = unusual.map((key) => (key === "enabled" ? "disabled" : key));
  return [label(node), hasValue && `= ${JSON.stringify(node.value)}`, ...states].filter(Boolean).join(" ");
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function makeRow(node) {
  const twisty = element("span", { className: "twisty", ariaHidden: "true" });
  const row = element("div", { role: "treeitem" }, twisty, "");
  row.onpointerenter = () => announce("hover", node);
  row.onpointerleave = () => announce("hover", null);
  row.onclick = (event) => {
    if (event.target === twisty && row.ariaExpanded) fold(node, !folded.has(node.$key));
    else if (event.ctrlKey || event.metaKey || event.shiftKey) toggle(node);
    else select(node);
  };
  return row;
}

// A filter keeps what fits it, and the containers that lead there.
function drawOutline() {
  const [tree, before] = [byId("tree"), new Map(rows)];
  const hadFocus = tree.contains(document.activeElement);
  const kept = new Set([state.root, ...state.nodes.filter(shows).flatMap((node) => [node, ...ancestors(node)])]);
  const addRows = (siblings, depth) =>
    siblings.forEach((node, index) => {
      const [row, children] = [before.get(node) ?? makeRow(node), node.children.filter((child) => kept.has(child))];
      Object.assign(row, { ariaLevel: depth + 1, ariaPosInSet: index + 1, ariaSetSize: siblings.length });
      row.ariaExpanded = children.length ? !folded.has(node.$key) : null;
      row.lastChild.data = rowText(node);
      row.style.setProperty("--depth", depth);
      rows.set(node, row);
      if (!folded.has(node.$key)) addRows(children, depth + 1);
    });
  rows.clear();
  addRows([state.root], 0);

  // Rows that stay are left in place: a click on one also ends an edit, and must outlive it.
  for (const [node, row] of before) if (!rows.has(node)) row.remove();
  let next = tree.firstChild;
  for (const row of rows.values()) {
    if (row === next) next = row.nextSibling;
    else tree.insertBefore(row, next);
  }
  markRows(hadFocus);
}

function markRows(focus) {
  const stop = rows.get(state.current) ?? rows.get(state.root);
  for (const [node, row] of rows) {
    row.ariaSelected = state.selected.has(node);
    row.tabIndex = row === stop ? 0 : -1;
  }
  if (focus) stop.focus();
}

function fold(node, closed) {
  if (closed) folded.add(node.$key);
  else folded.delete(node.$key);
  drawOutline();
  select(node);
}

function drawRoleFilter() {
  const present = [...new Set([...state.nodes.map((node) => node.role), ...wantedRoles])].sort();
  const choice = (role) => {
    const box = element("input", { type: "checkbox", checked: wantedRoles.has(role) });
    box.onchange = () => {
      if (!wantedRoles.delete(role)) wantedRoles.add(role);
      applyFilter();
    };
    return element("label", {}, box, ` ${role}`);
  };
  byId("roles").replaceChildren(...present.map(choice));
}

function applyFilter() {
  folded.clear();
  state.selected = new Set([...state.selected].filter(fitsFilter));
  drawOutline();
  announce("filter");
  announce("select");
  say(isFiltered() ? `${state.nodes.filter(fitsFilter).length} of ${state.nodes.length} nodes fit` : "");
}

byId("search").oninput = applyFilter;
byId("search").onkeydown = (event) => {
  const first = event.key === "Enter" && state.nodes.find(fitsFilter);
  if (!first) return;
  select(first);
  markRows(true);
};

byId("tree").onkeydown = (event) => {
  const listed = [...rows.keys()];
  const at = listed.findIndex((node) => rows.get(node) === event.target);
  if (at < 0) return;
  const [node, expanded] = [listed[at], event.target.ariaExpanded];
  const go = (target) => target && select(target, { also: event.shiftKey });
  const action = {
    ArrowDown: () => go(listed[at + 1]),
    ArrowUp: () => go(listed[at - 1]),
    ArrowRight: () => (expanded === "false" ? fold(node, false) : expanded && go(listed[at + 1])),
    ArrowLeft: () => (expanded === "true" ? fold(node, true) : go(state.parents.get(node))),
    Home: () => go(listed[0]),
    End: () => go(listed.at(-1)),
    " ": () => toggle(node),
    Enter: () => (select(node), byId("name").focus()),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
};

on("tree", () => {
  drawRoleFilter();
  drawOutline();
});
on("select", () => {
  // A node that was picked on the screenshot may lie in a folded container, or be unlike the search.
  const unfolded = ancestors(state.current).filter((node) => folded.delete(node.$key));
  if (unfolded.length || isFiltered()) drawOutline();
  markRows(byId("tree").contains(document.activeElement));
  rows.get(state.current)?.scrollIntoView({ block: "nearest" });
});
on("hover", (hovered) => {
  for (const [node, row] of rows) row.classList.toggle("hovered", node === hovered);
});
