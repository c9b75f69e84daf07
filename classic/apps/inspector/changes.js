// Every way to change the tree.

const TWO_STATE_ROLES = ["AXCheckBox", "AXRadioButton", "AXDisclosureTriangle"];
const RUN_GAP = 3; // heights between two neighbours of a run, at most

// What is set to what it already was stays the engine's.
function correct(node, changes) {
  const isNews = Object.entries(changes).some(([key, value]) => JSON.stringify(node[key]) !== JSON.stringify(value));
  if (!isNews) return;
  Object.assign(node, changes, { rule: "corrected", confidence: 1 });
  delete node.explanation;
}

// A box that keeps its size has moved, and takes its children along.
function setBox(node, wanted) {
  const [asked, old] = [wanted.map(Math.round), node.bbox];
  const isMove = same(asked.slice(2), old.slice(2));
  const room = (axis) => Math.max(pictureSize[axis] - (isMove ? old[axis + 2] : 1), 0);
  const [x, y] = [0, 1].map((axis) => clamp(asked[axis], 0, room(axis)));
  const box = [x, y, clamp(asked[2], 1, pictureSize[0] - x), clamp(asked[3], 1, pictureSize[1] - y)];
  if (same(box, old)) return;
  const inside = isMove && node !== state.root ? walk(node).slice(1) : [];
  for (const inner of inside) {
    const [left, top, ...size] = inner.bbox;
    place(inner, [Math.max(left + x - old[0], 0), Math.max(top + y - old[1], 0), ...size]);
  }
  for (const inner of inside) inner.$set = { box: inner.bbox, content: contentBox(inner) };
  place(node, box);
  node.$set = { box, content: isMove ? contentBox(node) : null };
  correct(node, { rule: "corrected" });
  if (node.$loose && state.parents.has(node)) reparent(node, homeOf(box));
}

// A description that only repeated the name follows it. What is painted stays as it is.
const setName = (node, name) => correct(node, node.description === node.name ? { name, description: name } : { name });

// A tab says that it is the chosen one twice over.
const isTab = (node) => node.subrole === "AXTabButton";
const setValue = (node, value) => correct(node, isTab(node) ? { value, selected: value === 1 } : { value });

// What each state is where a node does not say.
const STATES = { selected: false, enabled: true, expanded: false, focused: false, mixed: false, modal: false };
const stateOf = (node, key) => node[key] ?? STATES[key];

function setState(node, key, isOn) {
  if (stateOf(node, key) === isOn) return;
  correct(node, key === "selected" && isTab(node) ? { value: Number(isOn), selected: isOn } : { [key]: isOn });
}

function setRole(node, role) {
  if (role === node.role || (node.children.length && isLeafRole(role))) return;
  const wasTwoState = TWO_STATE_ROLES.includes(node.role);
  const value = TWO_STATE_ROLES.includes(role) ? Number(node.value === 1) : wasTwoState ? null : node.value;
  delete node.subrole;
  correct(node, { role, role_description: data.roles[role], value });
}

// Undefined where this role can have no such value.
function valueFor(role, typed) {
  if (TWO_STATE_ROLES.includes(role)) return ["0", "1"].includes(typed.trim()) ? Number(typed) : undefined;
  return role === "AXSlider" && typed.trim() && Number.isFinite(Number(typed)) ? Number(typed) : typed || null;
}

function newNode(role, bbox, children = []) {
  const unnamed = { name: null, description: null, value: null, text: null };
  const made = { confidence: 1, rule: "corrected", children };
  return { id: 0, role, role_description: data.roles[role], ...unnamed, bbox, visible_bbox: bbox, ...made };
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

function reparent(node, parent) {
  detach(node);
  insert(node, parent);
}

function moveInto(parent, nodes) {
  for (const node of nodes.filter((node) => state.parents.get(node) !== parent)) {
    reparent(node, parent);
    correct(node, { rule: "corrected" });
    delete node.$loose;
  }
}

// The smallest container that need not grow to hold this box.
function homeOf(box) {
  const around = state.nodes.filter((node) => !isLeafRole(node.role) && same(hull([node.bbox, box]), node.bbox));
  return smallestAt(box[0], box[1], around) ?? state.root;
}

// It is `$loose`: its parent follows its box, until it is given one.
function addElement(box) {
  const node = newNode("AXButton", [0, 0, 0, 0]);
  setBox(node, box);
  return insert(Object.assign(node, { $loose: true }), homeOf(node.bbox));
}

function groupTogether(nodes) {
  const shared = ancestors(nodes[0]).find((outer) => nodes.every((node) => ancestors(node).includes(outer)));
  for (const node of nodes) {
    detach(node);
    delete node.$loose;
  }
  return insert(newNode("AXGroup", hull(nodes.map((node) => node.bbox)), nodes), shared);
}

// Nothing is selected afterwards, so that a second Delete takes nothing more.
function remove(nodes) {
  const gone = new Set(nodes.flatMap(walk));
  const labels = new Set([...gone].filter((node) => !node.children.length).map((node) => String(node.bbox)));
  for (const node of state.nodes) if (labels.has(String(node.labelled_by))) delete node.labelled_by;
  Object.assign(state, { current: state.nodes[nodes[0].id - 2], selected: new Set() });
  for (const node of nodes) detach(node);
}

// The leaves of its role that continue its row or its column, whichever are more.
function runOf(start, candidates) {
  const height = start.bbox[3];
  const isLike = (node) => node.role === start.role && Math.abs(node.bbox[3] - height) <= height / 3;
  const alike = candidates.filter((node) => !node.children.length && isLike(node));
  const along = (axis) => {
    const line = alike.filter((node) => Math.abs(node.bbox[1 - axis] - start.bbox[1 - axis]) <= height / 2);
    const gap = ({ bbox: a }, { bbox: b }) => Math.max(a[axis] - b[axis] - b[axis + 2], b[axis] - a[axis] - a[axis + 2]);
    const run = new Set([start]);
    for (const member of run) for (const node of line) if (gap(member, node) <= RUN_GAP * height) run.add(node);
    return [...run];
  };
  const [row, column] = [along(0), along(1)];
  return row.length >= column.length ? row : column;
}
