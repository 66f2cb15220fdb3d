// Keeps what a student has put into any form until the server accepts it, so that it outlives a
// dropped connection, a closed tab or an ended visit. It is sealed with a key that only their own
// pages carry, so the next person at a shared computer cannot read it.

(() => {
  const PREFIX = "foke-draft:";
  const KEPT_FOR = 7 * 24 * 3600 * 1000;

  // One at a time, or a slow write could bring back what was just accepted.
  let queue = Promise.resolve();
  function inTurn(task) {
    // A frame may be refused storage. The fields still hold their text while the page is open.
    if (visit().draftKey) queue = queue.then(task).catch(() => {});
  }

  // Storage

  const toText = (bytes) => btoa(Array.from(new Uint8Array(bytes), (b) => String.fromCharCode(b)).join(""));
  const toBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const key = () => crypto.subtle.importKey("raw", toBytes(visit().draftKey), "AES-GCM", false, ["encrypt", "decrypt"]);
  const mine = () => `${PREFIX}${visit().member}:`;
  const namesFrom = (start) => Object.keys(localStorage).filter((name) => name.startsWith(start));
  const savedAt = (name) => JSON.parse(localStorage.getItem(name)).at;

  async function write(name, draft) {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await key(), new TextEncoder().encode(JSON.stringify(draft)));
    delete visit().typedIsKept;
    localStorage.setItem(name, JSON.stringify({ at: Date.now(), iv: toText(iv), sealed: toText(sealed) }));
    visit().typedIsKept = "yes";
  }

  async function read(name) {
    const stored = JSON.parse(localStorage.getItem(name));
    if (!stored) return null;
    const opening = crypto.subtle.decrypt({ name: "AES-GCM", iv: toBytes(stored.iv) }, await key(), toBytes(stored.sealed));
    // It fails if the server's secret key has changed since.
    return opening.then((bytes) => JSON.parse(new TextDecoder().decode(bytes)), () => null);
  }

  // Forms

  const inVisit = (address) => address.slice(visit().root.length);
  const fieldsOf = (form) => [...form.querySelectorAll(":is(input, select, textarea)[name]:enabled:not([type=file], [name=visit_secret])")];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  const pairsOf = (fields) => fields.filter((f) => !isTick(f) || f.checked).map((f) => [f.name, f.value]);
  const typedIn = (form) => pairsOf(fieldsOf(form).filter((field) => field.type !== "hidden"));
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const formsIn = (element) => [...element.querySelectorAll("form:is([method=post], [hx-post])")].filter((form) => fieldsOf(form).length);

  function nameOf(form) {
    const target = new URL(form.getAttribute("hx-post") ?? form.getAttribute("action"), location.href);
    return `${mine()}${inVisit(target.pathname)}:${fieldsOf(form)[0]?.name}`;
  }

  function keep(form) {
    const name = nameOf(form), typed = typedIn(form);
    // Hidden fields say what it answers: which question, or which revision of a homework's draft.
    const hidden = pairsOf(fieldsOf(form).filter((field) => field.type === "hidden"));
    const draft = { typed, hidden, page: inVisit(visit().page), title: document.title.replace(/ · FOKE$/, "") };
    inTurn(() => (typed.some(([, value]) => value.trim()) ? write(name, draft) : localStorage.removeItem(name)));
  }

  function fill(form, draft) {
    // The page's own token counts the hints that it shows.
    const pairs = [...draft.typed, ...draft.hidden.filter(([name]) => name !== "asking")];
    let changed;
    for (const field of fieldsOf(form)) {
      const values = pairs.filter(([name]) => name === field.name).map(([, value]) => value);
      const [property, value] = isTick(field) ? ["checked", values.includes(field.value)] : ["value", values[0] ?? field.value];
      if (field[property] === value) continue;
      field[property] = value;
      if (field.type === "hidden") continue;
      field.closest("details")?.setAttribute("open", "");
      changed = field;
    }
    // A homework's draft then saves itself.
    if (changed) htmx.trigger(changed, "change");
  }

  let refused = false; // the page shows what was sent, beside the reason for not taking it

  async function restore(form) {
    const name = nameOf(form), shown = typedIn(form), draft = await read(name);
    if (!draft || !form.isConnected || !same(shown, typedIn(form))) return;
    const { asking, showing } = Object.fromEntries(draft.hidden);
    if (refused) return;
    if (showing !== form.elements.showing?.value) {
      // Practice draws a question afresh, so ask for the one that this answers.
      const address = new URL(visit().page, location.href);
      if (address.searchParams.get("resume") === asking) return localStorage.removeItem(name);
      address.searchParams.set("resume", asking);
      htmx.ajax("get", address.href, { target: document.body });
    } else if (same(draft.typed, shown)) {
      localStorage.removeItem(name);
    } else {
      fill(form, draft);
    }
  }

  // A launch opens the path, which leads back to where they were typing.
  async function offerLatest(notice) {
    for (const name of namesFrom(mine()).sort((a, b) => savedAt(b) - savedAt(a))) {
      const draft = await read(name);
      if (!draft) continue;
      const link = notice.querySelector("a");
      link.textContent = draft.title;
      link.href = visit().root + draft.page;
      htmx.process(link);
      notice.querySelector("button").onclick = () => inTurn(() => {
        localStorage.removeItem(name);
        notice.hidden = true;
        return offerLatest(notice);
      });
      notice.hidden = false;
      return;
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (visit().draftKey && formsIn(document).includes(target.form)) keep(target.form);
  });

  document.addEventListener("htmx:load", ({ target }) => {
    if (!visit().draftKey) return;
    for (const form of formsIn(target)) {
      // Or the browser would suggest it to the next person.
      form.setAttribute("autocomplete", "off");
      inTurn(() => restore(form));
    }
    const notice = target.querySelector("#unsent");
    if (notice) inTurn(() => offerLatest(notice));
  });

  const sent = new WeakMap();
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    const form = requestConfig.verb === "post" && elt.closest("form");
    if (form && visit().draftKey) sent.set(xhr, [nameOf(form), typedIn(form)]);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, target } }) => {
    if (target === document.body) refused = xhr.status >= 400;
    if (xhr.status >= 400 || !sent.has(xhr)) return;
    const [name, typed] = sent.get(xhr);
    inTurn(async () => {
      // They may have typed on meanwhile.
      if (same((await read(name))?.typed, typed)) localStorage.removeItem(name);
    });
  });

  document.addEventListener("click", ({ target }) => {
    const form = target.closest("[data-forget-draft]")?.closest("form");
    const name = form && nameOf(form);
    if (name) inTurn(() => localStorage.removeItem(name));
  }, { capture: true });

  window.addEventListener("online", () => {
    showTrouble(null);
    document.querySelectorAll("form [hx-trigger*=change]").forEach((part) => htmx.trigger(part, "change"));
  });

  inTurn(() => {
    namesFrom(PREFIX).filter((name) => Date.now() - savedAt(name) > KEPT_FOR).forEach((name) => localStorage.removeItem(name));
  });
})();
