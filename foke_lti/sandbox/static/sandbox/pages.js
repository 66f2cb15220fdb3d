// Sends launch forms, starts the tool's frame, and leaves it when the tool is done.
document.querySelector("form[data-forward]")?.submit();
document.querySelector("a[data-leave]")?.click();

const tool = document.getElementById("tool");
if (tool) {
  // After "load", the storage frame is ready for the tool's first message.
  addEventListener("load", () => tool.contentWindow.location.replace(tool.dataset.source));
  addEventListener("message", (event) => {
    if (event.source === tool.contentWindow && event.data?.subject === "org.imsglobal.lti.close") {
      document.querySelector("a[data-after-close]")?.click();
    }
  });
}
