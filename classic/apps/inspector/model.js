// The tree, what is selected in it, and every way to change it. Nodes are the JSON objects themselves.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// The root's account of how the engine made the tree; a corrected tree is no longer that.
const PROVENANCE = ["version", "rules", "params", "engines", "truncated"];

const state = { root: data.tree, nodes: [], parents: new Map(), current: data.tree, selected: new Set(), past: [] };
const events = new EventTarget();
const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
const say = (message) => (byId("status").textContent = message);

const walk = (node) => [node, ...node.children.flatMap(walk)];
const isLeafRole = (role) => data.leafRoles.includes(role);
const label = (node) => (node.name ? `${node.role} “${node.name}”` : node.role);
const area = (node) => node.bbox[2] * node.bbox[3];
const holds = ([x, y, width, height], px, py) => x <= px && px < x + width && y <= py && py < y + height;

function ancestors(node) {
  const parent = state.parents.get(node);
  return parent ? [parent, ...ancestors(parent)] : [];
}

function hull(boxes) {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return [left, top, right - left, bottom - top];
}

// Ties go to the later node, which is the deeper one.
function smallestAt(x, y, nodes) {
  const under = nodes.filter((node) => holds(node.bbox, x, y));
  return under.reduce((best, node) => (!best || area(node) <= area(best) ? node : best), null);
}

function select(node, { also = false } = {}) {
  if (!also) state.selected.clear();
  state.selected.add(node);
  state.current = node;
  announce("select");
}

function toggle(node) {
  if (!state.selected.delete(node)) state.selected.add(node);
  state.current = node;
  announce("select");
}

function show(current) {
  state.nodes = walk(state.root);
  state.parents = new Map(state.nodes.flatMap((node) => node.children.map((child) => [child, node])));
  state.nodes.forEach((node, index) => (node.id = index + 1));
  state.current = state.nodes.includes(current) ? current : state.root;
  announce("tree");
  select(state.current);
}

// `change` alters the tree and returns the node to select.
function edit(message, change) {
  state.past.push({ root: structuredClone(state.root), id: state.current.id });
  const current = change();
  enclose(state.root);
  show(current);
  say(message);
}

function undo() {
  const earlier = state.past.pop();
  if (!earlier) return;
  state.root = earlier.root;
  show(walk(state.root)[earlier.id - 1]);
  say("Undone");
}

// Every child lies in its parent, so a parent grows where it must.
function enclose(node) {
  node.children.forEach(enclose);
  if (node.children.length) place(node, hull([node.bbox, ...node.children.map((child) => child.bbox)]));
}

function place(node, box) {
  if (String(box) === String(node.bbox)) return;
  for (const other of state.nodes) if (String(other.labelled_by) === String(node.bbox)) other.labelled_by = box;
  Object.assign(node, { bbox: box, visible_bbox: box });
}

const corrected = (node, changes) => Object.assign(node, changes, { rule: "corrected", confidence: 1 });

function setBox(node, box) {
  const limits = ["width", "height"].map((side) => Number(byId("picture").getAttribute(side)));
  const clamp = (value, low, high) => Math.min(Math.max(Math.round(value), low), high);
  const [x, y] = [0, 1].map((axis) => clamp(box[axis], 0, limits[axis] - 1));
  place(node, [x, y, clamp(box[2], 1, limits[0] - x), clamp(box[3], 1, limits[1] - y)]);
  return corrected(node);
}

// Text, value and description that only repeated the name follow it.
function setName(node, name) {
  const repeats = ["text", "value", "description"].filter((key) => node.name && node[key] === node.name);
  return corrected(node, Object.fromEntries(["name", ...repeats].map((key) => [key, name])));
}

function setRole(node, role) {
  delete node.subrole;
  delete node.role_description;
  return corrected(node, { role });
}

function newNode(role, bbox, children = []) {
  return corrected({ id: 0, role, name: null, description: null, value: null, text: null, bbox, children });
}

// In reading order: before the first sibling that lies below it, or to its right on the same line.
function insert(node, parent) {
  const [x, y, , height] = node.bbox;
  const middle = y + height / 2;
  const next = parent.children.findIndex(({ bbox }) => bbox[1] > middle || (bbox[1] + bbox[3] > middle && bbox[0] > x));
  parent.children.splice(next < 0 ? parent.children.length : next, 0, node);
  return node;
}

function detach(node, ...replacements) {
  const parent = state.parents.get(node);
  parent.children.splice(parent.children.indexOf(node), 1, ...replacements);
  return parent;
}

// The selected nodes in reading order, without the root and those inside another.
function outermostSelected() {
  const chosen = (node) => node !== state.root && state.selected.has(node);
  return state.nodes.filter((node) => chosen(node) && !ancestors(node).some(chosen));
}

function addElement(box) {
  const containers = state.nodes.filter((node) => !isLeafRole(node.role));
  const parent = smallestAt(box[0] + box[2] / 2, box[1] + box[3] / 2, containers) ?? state.root;
  return insert(setBox(newNode("AXButton", []), box), parent);
}

function groupTogether(nodes) {
  const shared = ancestors(nodes[0]).find((outer) => nodes.every((node) => ancestors(node).includes(outer)));
  for (const node of nodes) detach(node);
  return insert(newNode("AXGroup", hull(nodes.map((node) => node.bbox)), nodes), shared);
}

function remove(nodes) {
  const gone = new Set(nodes.flatMap(walk).map((node) => String(node.bbox)));
  for (const node of state.nodes) if (gone.has(String(node.labelled_by))) delete node.labelled_by;
  return nodes.map((node) => detach(node))[0];
}

function sample(app) {
  const root = { ...state.root, app: app || undefined };
  for (const key of PROVENANCE) delete root[key];
  return JSON.stringify(root) + "\n";
}
