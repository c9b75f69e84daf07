// The tree, what is selected in it, and its history. Nodes are the JSON objects themselves; keys that start
// with "$" are the page's own, and are never saved.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const pictureSize = ["width", "height"].map((side) => Number(byId("picture").getAttribute(side)));

const state = {
  root: data.tree,
  nodes: [],
  parents: new Map(),
  current: data.tree,
  selected: new Set(),
  past: [],
  future: [],
  series: null,
};
const events = new EventTarget();
const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
const say = (message) => (byId("status").textContent = message);

const walk = (node) => [node, ...node.children.flatMap(walk)];
const isLeafRole = (role) => data.leafRoles.includes(role);
const label = (node) => (node.name ? `${node.role} “${node.name}”` : node.role);
const area = (node) => node.bbox[2] * node.bbox[3];
const holds = ([x, y, width, height], px, py) => x <= px && px < x + width && y <= py && py < y + height;
const isOwnKey = (key) => key.startsWith("$");
const same = (first, second) => String(first) === String(second);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const byKey = (key) => state.nodes.find((node) => node.$key === key);

function ancestors(node) {
  const parent = state.parents.get(node);
  return parent ? [parent, ...ancestors(parent)] : [];
}

function hull(boxes) {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return [left, top, right - left, bottom - top];
}

const contentBox = (node) => (node.children.length ? hull(node.children.map((child) => child.bbox)) : null);

// Ties go to the later node, which is the deeper one.
function smallestAt(x, y, nodes) {
  const under = nodes.filter((node) => holds(node.bbox, x, y));
  return under.reduce((best, node) => (!best || area(node) <= area(best) ? node : best), null);
}

function selectAll(nodes, current = nodes[0]) {
  Object.assign(state, { selected: new Set(nodes), current, series: null });
  announce("select");
}

const select = (node, { also = false } = {}) => selectAll([...(also ? state.selected : []), node], node);

function toggle(node) {
  const others = [...state.selected].filter((other) => other !== node);
  selectAll(state.selected.has(node) ? others : [...others, node], node);
}

// The selected nodes in reading order, without the root and those inside another.
function outermostSelected() {
  const chosen = (node) => node !== state.root && state.selected.has(node);
  return state.nodes.filter((node) => chosen(node) && !ancestors(node).some(chosen));
}

// `$set` is the box that a container was given, and what it then held; see `refit`.
function index() {
  state.nodes = walk(state.root);
  state.parents = new Map(state.nodes.flatMap((node) => node.children.map((child) => [child, node])));
  state.root.$lastKey ??= 0; // no key is used twice, so a deleted node is never taken for a later one
  state.nodes.forEach((node, place) => {
    node.id = place + 1;
    node.$key ??= ++state.root.$lastKey;
    node.$set ??= { box: node.bbox, content: contentBox(node) };
  });
}

function show() {
  announce("tree");
  announce("select");
}

const snapshot = () => ({
  tree: JSON.stringify(state.root),
  current: state.current.$key,
  selected: [...state.selected].map((node) => node.$key),
});

function restore({ tree, current, selected }) {
  state.root = JSON.parse(tree);
  index();
  Object.assign(state, { current: byKey(current) ?? state.root, selected: new Set(selected.map(byKey)) });
}

// `change` alters the tree, and may return a node to select. Arrow keys in a list make a change at every entry
// that they pass, so each edit of one `series` takes the place of the last.
function edit(message, change, series = null) {
  if (series && series === state.series) restore(state.past.pop());
  const before = snapshot();
  const chosen = change();
  if (chosen) Object.assign(state, { current: chosen, selected: new Set([chosen]) });
  refit(state.root);
  index();
  const isChanged = JSON.stringify(state.root) !== before.tree;
  if (isChanged) Object.assign(state, { past: [...state.past, before], future: [] });
  state.series = isChanged ? series : null;
  show();
  announce("edit");
  say(isChanged ? message : "");
}

function travel(from, to, message) {
  if (!from.length) return;
  to.push(snapshot());
  restore(from.pop());
  state.series = null;
  show();
  announce("edit");
  say(message);
}

const undo = () => travel(state.past, state.future, "Undone");
const redo = () => travel(state.future, state.past, "Redone");

// A container is as it was set while it holds what it held. Otherwise it hugs its children if it did so before,
// and else grows just as far as it must.
function refit(node) {
  node.children.forEach(refit);
  const content = contentBox(node);
  if (!node.$set || !content) return;
  const { box, content: before } = node.$set;
  const hugs = same(box, before) && node !== state.root;
  place(node, same(content, before) ? box : hugs ? content : hull([box, content]));
}

function place(node, box) {
  if (same(box, node.bbox)) return;
  const labelled = node.children.length ? [] : state.nodes.filter((other) => same(other.labelled_by, node.bbox));
  for (const other of labelled) other.labelled_by = box;
  Object.assign(node, { bbox: box, visible_bbox: box });
}
