// The LMS closes its dialog on this message, so it waits until the admin has read the page.
"use strict";

document.getElementById("finish").addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
