// The footer's offer to keep a hosted atlas on this device. Nothing is fetched until the reader asks.
"use strict";

if (location.protocol.startsWith("http") && "serviceWorker" in navigator) {
  const { element, url } = Atlas;
  const panel = document.querySelector(".offline");
  const workers = navigator.serviceWorker;

  const show = (state) => {
    for (const part of panel.querySelectorAll("[data-state]")) {
      part.hidden = !part.dataset.state.split(" ").includes(state);
    }
    panel.hidden = false;
  };

  /** Another atlas, further up the same host, may have a worker whose scope covers this one. */
  const ours = async () => {
    const registration = await workers.getRegistration(url(""));
    return registration?.scope === url("") ? registration : undefined;
  };

  const follow = (worker) => {
    show("saving");
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") show("saved");
      if (worker.state === "redundant") ours().then((kept) => show(kept?.active ? "saved" : "failed"));
    });
  };

  const save = async () => {
    try {
      const registration = await workers.register(url("sw.js"), { updateViaCache: "none" });
      if (registration.installing) follow(registration.installing);
      else show("saved");
      navigator.storage?.persist?.();
    } catch {
      show("failed");
    }
  };

  const forget = async () => {
    await (await ours())?.unregister();
    await caches.delete(url(""));
    show("unsaved");
  };

  // Only a hosted page can go on a home screen, and from file:// a manifest is an error.
  document.head.append(
    element("link", { rel: "manifest", href: url("manifest.webmanifest") }),
    element("link", { rel: "apple-touch-icon", href: url("assets/icon.png") }),
  );
  panel.querySelector(".save").addEventListener("click", save);
  panel.querySelector(".forget").addEventListener("click", forget);
  workers.addEventListener("message", ({ data }) => {
    panel.querySelector("progress").value = data.share;
  });
  workers.startMessages();

  ours().then((registration) => {
    if (!registration?.active) return registration?.installing ? follow(registration.installing) : show("unsaved");
    show("saved");
    workers.addEventListener("controllerchange", () => {
      document.querySelector(".updated").hidden = false;
    });
    document.querySelector(".updated button").addEventListener("click", () => location.reload());
    return registration.update().catch(() => {}); // with no network, the saved copy will do
  });
}
