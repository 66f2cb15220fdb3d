// Keeps a visit working in a frame that has no cookies: every request carries the visit's secret
// in a header. See "Visits" in docs/architecture.md.

const HEADER = "Foke-Visit";
const visit = () => document.getElementById("visit")?.dataset ?? {};

function setOffline(offline) {
  document.getElementById("offline")?.toggleAttribute("hidden", !offline);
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
});
document.addEventListener("htmx:historyCacheMiss", (event) => {
  event.detail.xhr.setRequestHeader(HEADER, visit().secret);
});

document.addEventListener("htmx:sendError", () => setOffline(true));
document.addEventListener("htmx:beforeSwap", (event) => {
  // After a server fault the page stays as it is, with whatever was typed into it.
  const failed = event.detail.xhr.status >= 500;
  setOffline(failed);
  if (failed) event.detail.shouldSwap = false;
});

document.addEventListener("htmx:load", (event) => {
  if (visit().role) document.body.dataset.role = visit().role;
  event.target.querySelectorAll("img[data-image]:not([src])").forEach(loadImage);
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
