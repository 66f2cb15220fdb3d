// The upload pages: sending files as soon as they are chosen, and the menus for matching.

const MOST_OPTIONS_AT_ONCE = 20000;

function send(input) {
  const { mostBytes, mostFiles, tooMany, tooLarge } = input.form.dataset;
  const large = [...input.files].filter((file) => file.size > mostBytes).map((file) => file.name);
  let refusal = "";
  if (input.files.length > mostFiles) {
    refusal = tooMany;
  } else if (large.length) {
    refusal = `${tooLarge} ${large.join(", ")}`;
  }
  const notice = document.getElementById("refused");
  notice.textContent = refusal;
  notice.hidden = !refusal;
  if (refusal) input.value = "";
  else if (input.files.length) input.form.requestSubmit();
}

// Every menu offers the same long list, which the page carries once.
function fill(menu) {
  const options = document.getElementById(menu.dataset.options).content.cloneNode(true);
  options.querySelector(`[value="${menu.lastElementChild.value}"]`)?.remove();
  menu.append(options);
  delete menu.dataset.options;
}

function prepare() {
  const menus = document.querySelectorAll("select[data-options]");
  for (const menu of menus) {
    const count = document.getElementById(menu.dataset.options).content.childElementCount;
    if (menus.length * count <= MOST_OPTIONS_AT_ONCE) fill(menu);
  }
  const zones = document.querySelector("select[data-from-browser]");
  if (!zones) return;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zones.options].some((option) => option.value === own)) zones.value = own;
  delete zones.dataset.fromBrowser;
}

document.addEventListener("change", (event) => {
  if (event.target.id === "files") send(event.target);
});
for (const name of ["dragenter", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.target.closest?.(".drop")?.classList.toggle("over", name === "dragenter");
  });
}
document.addEventListener("htmx:xhr:progress", (event) => {
  if (event.target.id !== "drop" || !event.detail.total) return;
  const bar = document.getElementById("sending");
  bar.hidden = false;
  bar.value = event.detail.loaded / event.detail.total;
});
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.target.id !== "drop") return;
  // After a failure, choosing the same files must send them again.
  event.target.reset();
  event.target.querySelector("progress").hidden = true;
});

for (const name of ["pointerdown", "focusin"]) {
  document.addEventListener(name, (event) => {
    if (event.target.matches?.("select[data-options]")) fill(event.target);
  });
}
document.addEventListener("click", (event) => {
  const kind = event.target.dataset?.fill;
  if (!kind) return;
  for (const menu of event.target.closest("section").querySelectorAll("select")) {
    if (kind === "keep") menu.value ||= "keep";
    else if (menu.dataset.suggested && ["", "keep"].includes(menu.value)) menu.value = menu.dataset.suggested;
  }
});

document.addEventListener("htmx:load", prepare);
prepare();
// Files may have been chosen while this script was on its way.
document.querySelectorAll("#files").forEach(send);
