// The selected node's fields, reasons and attributes, the buttons, and the keys that work anywhere.

const BOX_FIELDS = ["x", "y", "width", "height"];
const TYPED = "input:not([type=checkbox])";
const NEW_ELEMENT_SIZE = 24; // points
const UNLISTED = ["children", "explanation"];
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const isListed = ([key, value]) => !UNLISTED.includes(key) && !isOwnKey(key) && value !== null;
const reviewed = new Set();

function drawEditor() {
  const node = state.current;
  const [parent, chosen, isPicked] = [state.parents.get(node), outermostSelected(), state.selected.has(node)];
  byId("node-title").textContent = chosen.length > 1 ? `${chosen.length} nodes` : isPicked ? "Node" : "Nothing selected";
  for (const key of ["name", "text", "value"]) byId(key).value = isPicked ? asText(node[key] ?? "") : "";
  for (const key in STATES) byId(key).checked = isPicked && stateOf(node, key);
  BOX_FIELDS.forEach((id, place) => (byId(id).value = isPicked ? node.bbox[place] : ""));

  // Controls are leaves, and nothing can be put inside itself.
  const roles = new Set([...Object.keys(data.roles).filter((r) => !node.children.length || !isLeafRole(r)), node.role]);
  byId("role").replaceChildren(...[...roles].map((role) => new Option(role, role, false, role === node.role)));
  const inside = new Set([node, ...chosen].flatMap(walk));
  const parents = state.nodes.filter((other) => other === parent || !(inside.has(other) || isLeafRole(other.role)));
  const option = (other) => new Option(`${other.id} ${label(other)}`, other.$key, false, other === parent);
  byId("parent").replaceChildren(...parents.map(option));

  // It names the node as the engine sees it, whatever has been corrected since.
  byId("locator").textContent = (isPicked && data.locators[node.$key - 1]) || "";

  const allShow = chosen.length > 0 && !chosen.some(hidesSomething);
  const isInner = isPicked && node !== state.root;
  const possible = {
    ...Object.fromEntries(["name", "text", "value", ...Object.keys(STATES)].map((id) => [id, isPicked])),
    ...Object.fromEntries(BOX_FIELDS.map((id) => [id, isPicked && state.selected.size === 1 && !hidesSomething(node)])),
    "copy-locator": Boolean(byId("locator").textContent),
    role: isInner,
    parent: isInner && allShow,
    run: isInner && !node.children.length,
    group: chosen.length > 1 && allShow,
    ungroup: isInner && node.children.length > 0 && allShow,
    delete: allShow,
    undo: state.past.length > 0,
    redo: state.future.length > 0,
  };
  byId("hidden-note").hidden = allShow || !chosen.length;
  const focused = document.activeElement;
  for (const [id, can] of Object.entries(possible)) byId(id).disabled = !can;
  if (focused.disabled) markRows(true);

  const attributes = Object.entries(isPicked ? node : {}).filter(isListed);
  byId("attributes").replaceChildren(...attributes.flatMap(([key, value]) => term(key, asText(value))));
  drawReasons(isPicked ? node.explanation : null);
}

const term = (name, meaning) => [element("dt", {}, name), element("dd", {}, meaning)];

function drawReasons(explanation) {
  const reasons = Object.entries(explanation?.reasons ?? {}).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const lost = explanation?.lost;
  byId("why").hidden = !reasons.length;
  byId("reasons").replaceChildren(
    ...reasons.flatMap(([reason, weight]) => term(`${weight > 0 ? "+" : ""}${weight}`, reason)),
    ...(lost ? term("beat", `${lost.role} from ${lost.rule}, at ${lost.confidence}`) : []),
  );
}

function onField(id, message, change, series) {
  byId(id).onchange = ({ target: { value } }) => edit(message, () => change(value), series);
}

onField("name", "Name changed", (name) => state.selected.forEach((node) => setName(node, name || null)));
onField("text", "Text changed", (text) => state.selected.forEach((node) => correct(node, { text: text || null })));
for (const key in STATES) {
  onField(key, "State changed", () => state.selected.forEach((node) => setState(node, key, byId(key).checked)));
}
onField("role", "Role changed", (role) => state.selected.forEach((n) => n === state.root || setRole(n, role)), "role");
onField("parent", "Moved", (key) => moveInto(byKey(Number(key)), outermostSelected()), "parent");
for (const id of BOX_FIELDS) {
  const typed = (field, place) => (byId(field).value === "" ? state.current.bbox[place] : Number(byId(field).value));
  onField(id, "Box changed", () => setBox(state.current, BOX_FIELDS.map(typed)));
}
byId("value").onchange = ({ target }) => {
  const values = new Map([...state.selected].map((node) => [node, valueFor(node.role, target.value)]));
  const unfit = [...values.keys()].find((node) => values.get(node) === undefined);
  if (!unfit) return edit("Value changed", () => values.forEach((value, node) => setValue(node, value)));
  drawEditor();
  say(`The value of an ${unfit.role} is 0 for off, or 1 for on`);
};

byId("add").onclick = () => {
  const side = NEW_ELEMENT_SIZE * state.root.scale;
  edit("Element added", () => addElement([...state.current.bbox.slice(0, 2), side, side]));
  byId("name").focus();
};
byId("group").onclick = () => edit("Grouped", () => groupTogether(outermostSelected()));
byId("ungroup").onclick = () =>
  edit("Ungrouped", () => {
    detach(state.current, ...state.current.children);
    return state.current.children[0];
  });
byId("delete").onclick = () => edit("Deleted", () => remove(outermostSelected()));
byId("copy-locator").onclick = () => {
  getSelection().selectAllChildren(byId("locator"));
  say(document.execCommand("copy") ? "Locator copied" : "The locator is selected: copy it");
};
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("run").onclick = () => {
  selectAll(runOf(state.current, state.nodes.filter(fitsFilter)), state.current);
  say(`${state.selected.size} selected: the fields, Group and Delete act on them all`);
};
byId("doubt").onclick = () => {
  const doubtful = state.nodes.filter((node) => !node.children.length && node.confidence < 1 && fitsFilter(node));
  const [next] = doubtful.filter((node) => !reviewed.has(node.$key)).sort((a, b) => a.confidence - b.confidence);
  if (!next) return reviewed.clear(), say("No doubtful element is left; the next press starts again");
  reviewed.add(next.$key);
  select(next);
  say(`${label(next)}, at a confidence of ${next.confidence}`);
};

byId("editor").onkeydown = (event) => {
  if (event.key !== "Escape") return;
  drawEditor(); // which takes back what was typed
  announce("typing");
  event.target.blur();
  markRows(true);
};
byId("editor").oninput = ({ target }) => announce("typing", target.matches(TYPED) && target);
document.onkeydown = (event) => {
  if (event.target.matches(TYPED) || event.altKey) return;
  const key = event.key.toLowerCase();
  const commands = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const view = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit", z: "zoom-selection" };
  const bare = event.target.matches("select") ? {} : { ...view, n: "doubt", r: "run", delete: "delete", backspace: "delete" };
  const button = byId((event.ctrlKey || event.metaKey ? commands : bare)[key]);
  if (!button) return;
  event.preventDefault();
  button.click();
};

on("select", drawEditor);
