// Keeps a visit working in a frame that has no cookies: every request carries the visit's secret
// in a header. See "Visits" in docs/architecture.md.

const HEADER = "Foke-Visit";
const PATIENCE = 30_000; // milliseconds
const visit = () => document.getElementById("visit")?.dataset ?? {};

let troubled; // the part whose own request met the trouble, if the user did not ask for it
function showTrouble(sentence, part) {
  const toast = document.getElementById("trouble");
  if (!toast) return;
  const isNew = sentence && sentence !== toast.textContent;
  troubled = part;
  toast.hidden = !sentence;
  toast.textContent = sentence;
  // In a tall frame, the top may be out of sight.
  if (isNew) toast.scrollIntoView({ block: "nearest" });
}

// A poll or an autosave may take back only what it said itself.
function showOutcome({ requestConfig: { elt, triggeringEvent } }, sentence) {
  if (["click", "submit"].includes(triggeringEvent?.type)) showTrouble(sentence);
  else if (elt === troubled || document.getElementById("trouble")?.hidden) showTrouble(sentence, elt);
}

// An ended visit tells them to copy what they typed, unless it is kept for the next.
const refusalIn = (status, sentence) =>
  sentence && (status === 403 && drafts.areSafe() ? visit().ended : decodeURIComponent(sentence));

// Why the page must stay as it is, with whatever was typed into it.
function troubleWith({ xhr, target, requestConfig }) {
  if (xhr.status >= 500) return visit().noAnswer;
  if (xhr.status === 413) return visit().tooLarge;
  const leaving = requestConfig.verb === "get" && target === document.body;
  return leaving ? null : refusalIn(xhr.status, xhr.getResponseHeader("Foke-Refusal"));
}

// Replacing a part with its like would lose a click, a tick or a reader's place in it.
let live = {};
function isNews({ target, xhr, serverResponse }) {
  const page = new DOMParser().parseFromString(serverResponse, "text/html");
  const html = page.getElementById("live")?.outerHTML;
  clearTimeout(live.timer);
  live.since ??= Date.now();
  if (xhr.status !== 204 && html !== live.html) {
    live = { html, since: Date.now() };
    return true;
  }
  // Ever less often, down to the part's own interval: the workers may be down.
  const wait = Math.max(500, (Date.now() - live.since) / 2);
  live.timer = setTimeout(() => htmx.trigger(target, "again"), wait);
  return false;
}

async function loadImage(image) {
  const address = `${visit().root}images/${image.dataset.image}`;
  const response = await fetch(address, { headers: { [HEADER]: visit().secret } });
  if (!response.ok) return;
  // A data URL has no origin, so an SVG that is opened by itself cannot reach the visit.
  const reader = new FileReader();
  reader.onload = () => { image.src = reader.result; };
  reader.readAsDataURL(await response.blob());
}

// Canvas fits its frame to the page when asked; other LMSs ignore this.
function tellParent(message) {
  if (window.parent !== window) window.parent.postMessage(message, "*");
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers[HEADER] = visit().secret;
  event.detail.headers["Foke-Time-Zone"] = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A phone's connection can hang for minutes, and until then a form cannot be sent again.
  const hasFile = [...event.detail.formData.values()].some((value) => value.size);
  if (visit().role === "student" && !hasFile) event.detail.timeout = PATIENCE;
});
document.addEventListener("htmx:historyCacheMiss", (event) => {
  event.detail.xhr.setRequestHeader(HEADER, visit().secret);
});
document.addEventListener("htmx:historyCacheMissLoadError", ({ detail: { xhr } }) => {
  // Otherwise the back button would seem to do nothing.
  if (xhr.status >= 500) showTrouble(visit().noAnswer);
  else htmx.swap(document.body, xhr.response, { swapStyle: "innerHTML" });
});

document.addEventListener("htmx:sendError", ({ detail }) => showOutcome(detail, visit().noAnswer));
document.addEventListener("htmx:timeout", ({ detail }) => showOutcome(detail, visit().noAnswer));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const trouble = troubleWith(detail);
  showOutcome(detail, trouble);
  if (trouble || (detail.target.id === "live" && !isNews(detail))) detail.shouldSwap = false;
});

document.addEventListener("htmx:load", (event) => {
  if (event.target.id !== "live") live = {};
  if (visit().role) document.body.dataset.role = visit().role;
  event.target.querySelectorAll("img[data-image]:not([src])").forEach(loadImage);
  // A long formula or table scrolls sideways, which a keyboard can do only once it has the focus.
  for (const part of event.target.querySelectorAll(".prose, math[display=block]")) {
    if (part.scrollWidth > part.clientWidth + 1) part.tabIndex = 0;
  }
  const form = document.querySelector("form[data-submit-at-once]");
  form?.removeAttribute("data-submit-at-once");
  form?.submit();
});
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target !== document.body) return;
  // A new page arrived without a page load, so move focus as a load would.
  const start = document.querySelector("[autofocus]") ?? document.querySelector("main");
  start?.focus({ preventScroll: true });
  if (event.detail.requestConfig?.elt.closest("[hx-swap*='show:none']")) return;
  window.scrollTo(0, 0);
  // The LMS's own page may be scrolled past the top of the frame.
  document.querySelector(".top").scrollIntoView({ block: "nearest" });
  tellParent({ subject: "lti.scrollToTop" });
});

document.addEventListener("DOMContentLoaded", () => {
  new ResizeObserver(() => {
    tellParent({ subject: "lti.frameResize", height: Math.max(600, document.body.offsetHeight) });
  }).observe(document.body);
});
