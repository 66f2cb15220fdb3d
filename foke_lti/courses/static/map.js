// Lights up the lines of the concept that is pointed at, and gives the review page its keys.

function lightLines(event) {
  const picture = event.target.closest?.(".picture svg");
  if (!picture) return;
  const key = event.type.match(/out$/) ? null : event.target.closest("[data-key]")?.dataset.key;
  for (const line of picture.querySelectorAll(".line")) {
    line.classList.toggle("lit", line.dataset.ends.split(" ").includes(key));
  }
}
for (const type of ["mouseover", "mouseout", "focusin", "focusout"]) {
  document.addEventListener(type, lightLines);
}

// The keys work only while focus is in the review, and not in a menu, where they find an entry.
document.addEventListener("keydown", (event) => {
  const area = event.target.closest?.("[data-shortcuts]");
  if (!area || event.target.matches("input, select, textarea")) return;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = area.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (!area.querySelector(".htmx-request")) control.click();
});
