// The marking page's keys, and small helps in the code box and the list of work.

(() => {
  const boxesOf = (form) => [...form.querySelectorAll(".scale input[type=number]")];

  function showLevel(box) {
    for (const level of box.closest(".scale").querySelectorAll("[data-points]")) {
      level.setAttribute("aria-pressed", box.value !== "" && +level.dataset.points === +box.value);
    }
  }

  function markingKey(event, form) {
    const { key, target } = event;
    const submit = () => form.querySelector("button.primary").click();
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) return submit;
    if (target.matches("textarea") || event.ctrlKey || event.metaKey || event.altKey) return null;
    const boxes = boxesOf(form);
    if (key === "Enter" && boxes.includes(target)) {
      const next = boxes[boxes.indexOf(target) + 1];
      return next ? () => next.focus() : submit;
    }
    const letter = key.toLowerCase();
    if (letter === "s") return submit;
    if (letter === "c") return () => form.elements.comment.focus();
    const control = [...form.querySelectorAll("[data-key]")].find((each) => each.dataset.key === letter);
    return control && (() => control.click());
  }

  // A phone has no Tab key, so a new line keeps the indent, and deepens it after a colon.
  function newLine(box) {
    const line = box.value.slice(0, box.selectionStart).split("\n").pop();
    const indent = line.match(/^[ \t]*/)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, `\n${indent}`);
  }

  document.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const form = event.target.closest?.("#marking");
    const inCode = event.key === "Enter" && event.target.matches("textarea.code");
    const act = form ? markingKey(event, form) : inCode && (() => newLine(event.target));
    if (!act) return;
    event.preventDefault();
    // A held key must not run through the pile.
    if (!(form && event.repeat)) act();
  });

  // Unbroken typing never reaches htmx's delay, and its throttle would drop the last words.
  let nextSave = null;
  document.addEventListener("input", ({ target }) => {
    const draft = target.closest("[data-autosave]");
    if (!draft) return;
    nextSave ??= setTimeout(() => {
      nextSave = null;
      if (draft.isConnected) htmx.trigger(draft, "typing");
    }, 5000);
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches?.(".scale input[type=number]")) target.select();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches(".scale input[type=number]")) showLevel(target);
  });
  // On a phone the marks are below the work, which their focus would scroll past.
  document.addEventListener("htmx:afterSwap", () => {
    if (matchMedia("(min-width: 52rem)").matches) return;
    document.querySelector("#marking [autofocus]")?.removeAttribute("autofocus");
  });
  document.addEventListener("htmx:load", () => {
    document.querySelectorAll(".scale input[type=number]").forEach(showLevel);
  });

  document.addEventListener("click", ({ target }) => {
    const level = target.closest("[data-points]");
    if (level) {
      const box = level.closest(".scale").querySelector("input");
      box.value = level.dataset.points;
      showLevel(box);
    }
    if (target.closest("[data-tick-sure]")) {
      document.querySelectorAll("[data-sure]").forEach((box) => { box.checked = true; });
    }
  });
})();
