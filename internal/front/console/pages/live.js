const main = document.querySelector("main");

// Changes only what differs, and moves nothing, so the focus and what is being typed stay where they are.
function morph(shown, next) {
  if (shown.isEqualNode(next)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.data = next.data);
  for (const { name } of [...shown.attributes]) if (!next.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of next.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  const rest = [...shown.childNodes];
  for (const child of [...next.childNodes]) {
    const at = rest.findIndex((old, i) => old.nodeName === child.nodeName && old.id === child.id && (child.id || i === 0));
    if (at < 0) {
      shown.insertBefore(child, rest[0] ?? null);
      continue;
    }
    rest.splice(0, at).forEach((old) => old.remove());
    morph(rest.shift(), child);
  }
  rest.forEach((old) => old.remove());
}

function followLog(change) {
  const before = document.getElementById("log");
  const atEnd = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 8;
  change();
  if (atEnd) document.getElementById("log")?.scrollTo(0, 1e9);
}

let timer, turn = 0;
function refreshIn(pause) {
  const mine = ++turn;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const paused = document.hidden || (getSelection().type === "Range" && document.activeElement.type !== "search");
    if (paused) return refreshIn(500);
    const text = await fetch(location.href, { signal: AbortSignal.timeout(15000) }).then((answer) => answer.text()).catch(() => "");
    if (mine !== turn) return;
    const page = new DOMParser().parseFromString(text, "text/html"), next = page.querySelector("main[data-live]");
    document.getElementById("stale").textContent = next ? "" : "Not updating. Reload the page.";
    next?.querySelectorAll("noscript").forEach((unused) => unused.replaceChildren());
    if (next) followLog(() => morph(main, next));
    refreshIn(2000);
  }, pause);
}

if ("live" in main.dataset) refreshIn(2000);
document.getElementById("log")?.scrollTo(0, 1e9);

main.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "filters") return;
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value)).toString();
  history.replaceState(null, "", query ? "/?" + query : "/");
  refreshIn(150);
});

document.getElementById("copy")?.addEventListener("click", async ({ target }) => {
  const link = document.getElementById("link");
  link.select();
  target.textContent = await Promise.resolve().then(() => navigator.clipboard.writeText(link.value)).then(() => "Copied", () => "Selected: now copy it");
});
