// The saved sample, and the draft that outlives a reload.

// The root's account of how the engine made the tree; a corrected tree is no longer that.
const PROVENANCE = ["version", "rules", "params", "engines", "lessons", "explained", "truncated"];
const DRAFT = `classic inspector ${data.digest}`;
const KEPT_STEPS = 50; // to undo, and to redo, after a reload
let saved, knownDraft;
let isDraftKept = true;

function plain(node) {
  const kept = Object.entries(node).filter(([key]) => !isOwnKey(key) && key !== "explanation");
  const was = originals.get(node.$key);
  const isElsewhere = was && !(was.role === node.role && same(was.bbox, node.bbox));
  if (isElsewhere && state.root.removed && !node.was) kept.push(["was", was]);
  return { ...Object.fromEntries(kept), rule: node.rule || data.storedRule, children: node.children.map(plain) };
}

function sample() {
  const root = { ...plain(state.root), app: byId("app").value.trim() || undefined };
  // A tree that has this list says all that was done to it, so `classic tune` need not guess.
  if (root.removed) root.removed = [...root.removed, ...[...originals].filter(([key]) => !byKey(key)).map(([, was]) => was)];
  for (const key of PROVENANCE) delete root[key];
  return JSON.stringify(root) + "\n";
}

// A browser may refuse storage, or have no room.
function withStorage(use) {
  try {
    use(localStorage);
    return true;
  } catch {
    return false;
  }
}

// With as much of its history as there is room for, and with the `field` that is being typed into.
function keepDraft(field) {
  const draft = { now: snapshot(), app: byId("app").value, typed: field ? { id: field.id, value: field.value } : null };
  const last = (history, steps) => history.slice(Math.max(history.length - steps, 0));
  const fits = (steps) => {
    const whole = { ...draft, past: last(state.past, steps), future: last(state.future, steps) };
    return withStorage((kept) => {
      kept.setItem(DRAFT, JSON.stringify(whole));
      knownDraft = kept.getItem(DRAFT);
    });
  };
  isDraftKept = [KEPT_STEPS, 10, 1, 0].some(fits);
}

function takeOver({ now, app, past, future }) {
  restore(now);
  Object.assign(state, { past, future, series: null });
  byId("app").value = app;
}

function resumeDraft(kept) {
  const draft = JSON.parse((knownDraft = kept.getItem(DRAFT)));
  if (!draft) return;
  takeOver(draft);
  show();
  if (draft.typed) Object.assign(byId(draft.typed.id), { value: draft.typed.value }).dispatchEvent(new Event("change"));
  say("Your corrections from last time are back.");
}

// Every tab of this page works on the one draft.
function catchUp(kept) {
  const draft = kept.getItem(DRAFT);
  if (!draft || draft === knownDraft) return;
  takeOver(JSON.parse((knownDraft = draft)));
  show();
}
// Firefox tells a page that is a file of no change to its storage.
for (const event of ["storage", "focus", "visibilitychange"]) addEventListener(event, () => withStorage(catchUp));

byId("save-tree").onclick = () => {
  saved = sample();
  const href = URL.createObjectURL(new Blob([saved], { type: "application/json" }));
  element("a", { href, download: `${data.name}.json` }).click();
  say(`Saved ${data.name}.json: keep it beside the screenshot`);
};
Object.assign(byId("save-picture"), { href: byId("picture").src, download: `${data.name}.png` });
addEventListener("beforeunload", (event) => {
  if (!isDraftKept && sample() !== saved) event.preventDefault();
});

byId("app").value = state.root.app ?? "";
byId("app").oninput = () => keepDraft();
index();
const originals = new Map(state.nodes.map(({ $key, role, bbox, was }) => [$key, was ?? { role, bbox }]));
state.current = state.nodes[data.selected];
state.selected.add(state.current);
saved = sample();
show();
on("edit", () => keepDraft());
on("typing", keepDraft);
withStorage(resumeDraft);
