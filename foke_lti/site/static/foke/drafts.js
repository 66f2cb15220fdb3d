// Keeps what a student has put into any form until the server accepts it, and puts it back after a
// dropped connection, a closed tab or an ended visit. A form needs no markup for this.

(() => {
  if (!drafts.loaded) return;

  const inVisit = (address) => address.slice(visit().root.length);
  const fieldsOf = (form) => [...form.querySelectorAll(":is(input, select, textarea)[name]:enabled:not([type=file], [name=visit_secret])")];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  const pairsOf = (fields) => fields.filter((f) => !isTick(f) || f.checked).map((f) => [f.name, f.value]);
  const typedIn = (form) => pairsOf(fieldsOf(form).filter((field) => field.type !== "hidden"));
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isKept = (form) => form?.matches("[method=post], [hx-post]") && fieldsOf(form).length;

  function nameOf(form) {
    const target = new URL(form.getAttribute("hx-post") ?? form.getAttribute("action"), location.href);
    return `${inVisit(target.pathname)}:${fieldsOf(form)[0].name}`;
  }

  function keep(form) {
    const typed = typedIn(form);
    // Hidden fields say what it answers: which question, or which revision of a homework's draft.
    const hidden = pairsOf(fieldsOf(form).filter((field) => field.type === "hidden"));
    const where = { page: inVisit(visit().page), title: document.title.replace(/ · FOKE$/, "") };
    const isEmpty = typed.every(([, value]) => !value.trim());
    drafts.set(nameOf(form), isEmpty ? null : { typed, hidden, ...where, at: Date.now() });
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

  async function restore(form) {
    const shown = typedIn(form);
    await drafts.loaded;
    const name = form.isConnected && nameOf(form), draft = drafts.get(name);
    if (!draft || !same(shown, typedIn(form))) return;
    const { asking, showing } = Object.fromEntries(draft.hidden);
    if (showing !== form.elements.showing?.value) {
      // Practice draws a question afresh, so ask for the one that this answers.
      const address = new URL(visit().page, location.href);
      if (address.searchParams.get("resume") === asking) return drafts.set(name, null);
      address.searchParams.set("resume", asking);
      htmx.ajax("get", address.href, { target: document.body });
    } else if (same(draft.typed, shown)) {
      drafts.set(name, null);
    } else {
      fill(form, draft);
    }
  }

  // A launch opens the path, which leads back to where they were typing.
  async function offerLatest(notice) {
    await drafts.loaded;
    const [name, draft] = drafts.latest() ?? [];
    notice.hidden = !draft;
    if (!draft) return;
    const link = Object.assign(document.createElement("a"), { href: visit().root + draft.page, textContent: draft.title });
    notice.querySelector("strong").replaceChildren(link);
    htmx.process(link);
    notice.querySelector("button").onclick = () => {
      drafts.set(name, null);
      offerLatest(notice);
    };
  }

  document.addEventListener("input", ({ target }) => {
    if (visit().draftKey && isKept(target.form)) keep(target.form);
  });

  const sent = new WeakMap();
  let refused = false; // the page shows what was sent, beside the reason for not taking it
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    const form = requestConfig.verb === "post" ? elt.closest("form") : null;
    if (isKept(form)) sent.set(xhr, [nameOf(form), typedIn(form)]);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    refused = xhr.status >= 400;
    const [name, typed] = sent.get(xhr) ?? [];
    // They may have typed on meanwhile.
    if (name && !refused && same(drafts.get(name)?.typed, typed)) drafts.set(name, null);
  });

  document.addEventListener("htmx:load", ({ target }) => {
    if (!visit().draftKey) return;
    for (const form of [...target.querySelectorAll("form")].filter(isKept)) {
      // Or the browser would suggest it to the next person.
      form.setAttribute("autocomplete", "off");
      if (!refused) restore(form);
    }
    target.querySelectorAll("#unsent").forEach(offerLatest);
  });

  document.addEventListener("click", ({ target }) => {
    const form = target.closest("[data-forget-draft]")?.closest("form");
    if (form) drafts.set(nameOf(form), null);
  }, { capture: true });

  window.addEventListener("online", () => {
    showTrouble(null);
    document.querySelectorAll("form [hx-trigger*=change]").forEach((part) => htmx.trigger(part, "change"));
  });
})();
