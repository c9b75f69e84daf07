// The selected node's fields and attributes, the buttons, and saving.

const BOX_FIELDS = ["x", "y", "width", "height"];
const NEW_ELEMENT_SIZE = 24; // points
const NUMERIC_ROLES = ["AXCheckBox", "AXRadioButton", "AXDisclosureTriangle", "AXSlider"];
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
let saved;

function drawEditor() {
  const node = state.current;
  const [parent, isRoot, chosen] = [state.parents.get(node), node === state.root, outermostSelected()];
  for (const key of ["name", "text", "value"]) byId(key).value = asText(node[key] ?? "");
  BOX_FIELDS.forEach((id, index) => (byId(id).value = node.bbox[index]));

  // Controls are leaves, and nothing can be put inside itself.
  const roles = new Set([...data.roles.filter((role) => !node.children.length || !isLeafRole(role)), node.role]);
  byId("role").replaceChildren(...[...roles].map((role) => new Option(role, role, false, role === node.role)));
  const inside = new Set(walk(node));
  const parents = state.nodes.filter((other) => other === parent || !(inside.has(other) || isLeafRole(other.role)));
  const option = (other) => new Option(`${other.id} ${label(other)}`, other.id, false, other === parent);
  byId("parent").replaceChildren(...parents.map(option));

  const possible = {
    role: !isRoot,
    parent: !isRoot,
    group: chosen.length > 1,
    ungroup: !isRoot && node.children.length > 0,
    delete: chosen.length > 0,
    undo: state.past.length > 0,
  };
  const focused = document.activeElement;
  for (const [id, can] of Object.entries(possible)) byId(id).disabled = !can;
  if (focused.disabled) markRows(true);

  const attributes = Object.entries(node).filter(([key, value]) => key !== "children" && value !== null);
  const pair = ([key, value]) => [element("dt", {}, key), element("dd", {}, asText(value))];
  byId("attributes").replaceChildren(...attributes.flatMap(pair));
}

function onField(id, message, change) {
  byId(id).onchange = ({ target }) => edit(message, () => change(state.current, target.value));
}

onField("name", "Name changed", (node, name) => setName(node, name || null));
onField("text", "Text changed", (node, text) => corrected(node, { text: text || null }));
onField("value", "Value changed", (node, value) => {
  const isNumber = NUMERIC_ROLES.includes(node.role) && value.trim() && Number.isFinite(Number(value));
  return corrected(node, { value: isNumber ? Number(value) : value || null });
});
onField("role", "Role changed", setRole);
onField("parent", "Moved", (node, id) => {
  detach(node);
  return insert(node, state.nodes[id - 1]);
});
for (const id of BOX_FIELDS) {
  onField(id, "Box changed", (node) => setBox(node, BOX_FIELDS.map((field) => Number(byId(field).value))));
}

byId("add").onclick = () => {
  const side = NEW_ELEMENT_SIZE * (state.root.scale ?? 1);
  edit("Element added", () => addElement([...state.current.bbox.slice(0, 2), side, side]));
  byId("name").focus();
};
byId("group").onclick = () => edit("Grouped", () => groupTogether(outermostSelected()));
byId("ungroup").onclick = () => edit("Ungrouped", () => detach(state.current, ...state.current.children));
byId("delete").onclick = () => edit("Deleted", () => remove(outermostSelected()));
byId("undo").onclick = undo;

byId("save-tree").onclick = () => {
  const href = URL.createObjectURL(new Blob([sample(byId("app").value.trim())], { type: "application/json" }));
  element("a", { href, download: `${data.name}.json` }).click();
  saved = JSON.stringify(state.root);
  say(`Saved ${data.name}.json: keep it beside the screenshot`);
};
Object.assign(byId("save-picture"), { href: byId("picture").src, download: `${data.name}.png` });

byId("editor").onkeydown = (event) => {
  if (event.key !== "Escape") return;
  event.target.blur();
  markRows(true);
};
document.onkeydown = (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !event.target.matches("input")) undo();
};
addEventListener("beforeunload", (event) => {
  if (JSON.stringify(state.root) !== saved) event.preventDefault();
});

on("select", drawEditor);
byId("app").value = state.root.app ?? "";
show(state.root);
saved = JSON.stringify(state.root);
