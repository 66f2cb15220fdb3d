// Keeps what is typed into a field with data-draft="key" in this tab until the form is accepted,
// so that it outlives a reload or an expired visit.

function withStorage(use) {
  try {
    use(window.sessionStorage);
  } catch {
    // A frame may be refused storage. The field still holds its text while the page is open.
  }
}

const draftsIn = (element) => element.querySelectorAll("[data-draft]");

document.addEventListener("input", ({ target }) => {
  if (target.dataset.draft) withStorage((store) => store.setItem(target.dataset.draft, target.value));
});
document.addEventListener("htmx:load", ({ target }) => withStorage((store) => {
  draftsIn(target).forEach((field) => { field.value = store.getItem(field.dataset.draft) ?? field.value; });
}));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => withStorage((store) => {
  if (detail.xhr.status < 400) draftsIn(detail.elt).forEach((field) => store.removeItem(field.dataset.draft));
}));
