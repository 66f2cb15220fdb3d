// Where unsent input is kept: on the server, since a frame may be refused storage. What has not
// got there yet waits in the browser, sealed with a key that only this student's pages carry, so
// the next person at a shared computer cannot read it.

const drafts = (() => {
  const PREFIX = "foke-draft:";
  const KEPT_FOR = 7 * 24 * 3600 * 1000;
  const PAUSE = 1500, RETRY = 10_000;

  const all = new Map(); // by the form's name; null once it is sent or discarded
  const waiting = new Map(); // names that the server is yet to get, and whether the browser has them
  const copied = new Set(); // names that the server may have
  const { root, secret, member, draftKey } = visit();
  const mine = `${PREFIX}${member}:`;

  // The browser

  let queue = Promise.resolve();
  // One at a time, or a slow write could bring back what was just removed. Any may be refused.
  const inBrowser = (task) => (queue = queue.then(task).catch(() => {}));
  const toText = (bytes) => btoa(Array.from(new Uint8Array(bytes), (b) => String.fromCharCode(b)).join(""));
  const toBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

  async function cipher(way, iv, bytes) {
    const key = await crypto.subtle.importKey("raw", toBytes(draftKey), "AES-GCM", false, [way]);
    return crypto.subtle[way]({ name: "AES-GCM", iv }, key, bytes);
  }

  async function seal(name, draft) {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const sealed = await cipher("encrypt", iv, new TextEncoder().encode(JSON.stringify(draft)));
    localStorage.setItem(mine + name, JSON.stringify({ at: Date.now(), iv: toText(iv), sealed: toText(sealed) }));
    if (waiting.has(name) && all.get(name) === draft) waiting.set(name, true);
  }

  async function unseal(item) {
    const { at, iv, sealed } = JSON.parse(localStorage.getItem(item));
    if (Date.now() - at > KEPT_FOR) return localStorage.removeItem(item);
    const name = item.slice(mine.length);
    if (!item.startsWith(mine)) return;
    const draft = JSON.parse(new TextDecoder().decode(await cipher("decrypt", toBytes(iv), toBytes(sealed))));
    if (all.has(name)) return;
    all.set(name, draft);
    copied.add(name);
    waiting.set(name, true);
  }

  // The server

  const ask = (options) => fetch(`${root}unsent`, { headers: { [HEADER]: secret }, signal: AbortSignal.timeout(PATIENCE), ...options });
  let timer, sending = Promise.resolve();

  function sendIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(send, delay);
  }

  function settle(name) {
    waiting.delete(name);
    inBrowser(() => localStorage.removeItem(mine + name));
  }

  const send = () => (sending = sending.then(async () => {
    for (const name of [...waiting.keys()]) {
      const draft = all.get(name);
      if (!waiting.has(name)) continue;
      copied.add(name);
      const body = new URLSearchParams({ name, draft: draft ? JSON.stringify(draft) : "" });
      // So that it outlasts the page, which browsers allow only for a small request.
      const response = await ask({ method: "POST", body, keepalive: `${body}`.length < 60_000 }).catch(() => null);
      // Said at once, before they type more into a page that cannot send it.
      if (response?.status === 403) return showTrouble(refusalIn(403, response.headers.get("Foke-Refusal")));
      if (!response || response.status >= 500) return sendIn(RETRY);
      if (!response.ok || all.get(name) !== draft) continue;
      settle(name);
    }
  }));

  async function load() {
    let items = [];
    await inBrowser(() => { items = Object.keys(localStorage).filter((item) => item.startsWith(PREFIX)); });
    await Promise.all(items.map((item) => inBrowser(() => unseal(item))));
    const stored = await ask().then((response) => response.json()).catch(() => ({}));
    for (const [name, text] of Object.entries(stored)) {
      copied.add(name);
      if (!all.has(name)) all.set(name, JSON.parse(text));
    }
    send();
  }

  function set(name, draft) {
    if (!draft && !all.get(name)) return;
    all.set(name, draft);
    if (!draft && !copied.has(name)) return settle(name);
    waiting.set(name, false);
    inBrowser(() => seal(name, draft));
    sendIn(draft ? PAUSE : 0);
  }

  window.addEventListener("online", send);
  document.addEventListener("visibilitychange", send);

  return {
    loaded: draftKey ? load() : null,
    set,
    get: (name) => all.get(name),
    latest: () => [...all].filter(([, draft]) => draft).sort(([, a], [, b]) => b.at - a.at)[0],
    areSafe: () => [...all.values()].some(Boolean) && [...waiting.values()].every(Boolean),
  };
})();
