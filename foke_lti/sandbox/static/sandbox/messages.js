// Canvas's answers to a tool's postMessage. The page and its storage frame both run this.
{
  const slot = (origin, key) => `lti ${origin} ${key}`;
  const handlers = {
    "lti.capabilities": () => ({
      supported_messages: Object.keys(handlers).map((subject) =>
        subject.endsWith("_data") ? { subject, frame: "post_message_forwarding" } : { subject },
      ),
    }),
    "lti.put_data": ({ key, value }, origin) => {
      if (value) sessionStorage.setItem(slot(origin, key), value);
      else sessionStorage.removeItem(slot(origin, key));
      return { key, value };
    },
    "lti.get_data": ({ key }, origin) => ({ key, value: sessionStorage.getItem(slot(origin, key)) }),
    "lti.frameResize": ({ height }) => {
      const tool = document.getElementById("tool");
      if (tool) tool.style.height = `${parseInt(height, 10)}px`;
      return {};
    },
    "lti.scrollToTop": () => {
      scrollTo(0, 0);
      return {};
    },
  };

  const answer = (message, origin) => {
    if (!Object.hasOwn(handlers, message.subject)) return { error: { code: "unsupported_subject" } };
    if (message.subject.endsWith("_data") && !(message.key && message.message_id)) {
      return { error: { code: "bad_request", message: "key and message_id are required" } };
    }
    return handlers[message.subject](message, origin);
  };

  addEventListener("message", ({ data, origin, source }) => {
    if (typeof data?.subject !== "string" || data.subject.endsWith(".response")) return;
    const reply = { subject: `${data.subject}.response`, message_id: data.message_id };
    source?.postMessage({ ...reply, ...answer(data, origin) }, origin);
  });
}
