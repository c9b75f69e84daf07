// The saved sample, and the draft that outlives a reload.

// The root's account of how the engine made the tree; a corrected tree is no longer that.
const PROVENANCE = ["version", "rules", "params", "engines", "lessons", "explained", "truncated"];
const DRAFT = `classic inspector ${data.digest}`;
let original, saved;
let isDraftKept = true;

function plain(node) {
  const kept = Object.entries(node).filter(([key]) => !["$key", "$set", "explanation"].includes(key));
  return { ...Object.fromEntries(kept), rule: node.rule || data.storedRule, children: node.children.map(plain) };
}

function sample() {
  const root = { ...plain(state.root), app: byId("app").value.trim() || undefined };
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

function keepDraft() {
  const draft = JSON.stringify({ ...snapshot(), app: byId("app").value });
  isDraftKept = withStorage((kept) => (sample() === original ? kept.removeItem(DRAFT) : kept.setItem(DRAFT, draft)));
}

function resumeDraft(kept) {
  const draft = JSON.parse(kept.getItem(DRAFT));
  if (!draft) return;
  state.past.push(snapshot());
  restore(draft);
  byId("app").value = draft.app;
  say("Your corrections from last time are back. Undo drops them.");
}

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
byId("app").onchange = keepDraft;
index();
state.selected.add(state.root);
original = saved = sample();
withStorage(resumeDraft);
show();
on("tree", keepDraft);
