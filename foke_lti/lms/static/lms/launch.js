// Carries a login's proof through the LMS's own storage, for frames that may not keep cookies.
"use strict";

const page = document.getElementById("launch");
const PATIENCE_MS = 2000;

// Resolves to the LMS's reply, or to null: Canvas's mobile apps never answer.
function ask(message, trusted) {
  const { target, authOrigin } = page.dataset;
  const lms = window.parent === window ? window.opener : window.parent;
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return new Promise((resolve) => {
    addEventListener("message", ({ data, origin }) => {
      const answers = data?.message_id === id && data.subject === `${message.subject}.response`;
      if (answers && trusted(origin)) resolve(data.error ? null : data);
    });
    setTimeout(resolve, PATIENCE_MS, null);
    try {
      // Older Canvas names its own page, which is on the school's host and not the sign-in one.
      if (target === "_parent") lms.postMessage({ ...message, message_id: id }, "*");
      else lms.frames[target].postMessage({ ...message, message_id: id }, authOrigin);
    } catch {
      resolve(null);
    }
  });
}

async function store() {
  const { key, proof, authorize, withoutStorage } = page.dataset;
  const stored = await ask({ subject: "lti.put_data", key, value: proof }, () => true);
  location.replace(stored ? authorize : withoutStorage);
}

async function recall() {
  const origins = page.dataset.origins.split(" ");
  const message = { subject: "lti.get_data", key: page.dataset.key };
  const reply = await ask(message, (origin) => origins.includes(origin));
  page.elements.stored.value = reply?.value ?? "";
  page.submit();
}

({ store, recall })[page.dataset.step]();
