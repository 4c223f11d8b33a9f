// The footer's offer to keep a hosted atlas on this device. Nothing is fetched until the reader asks.
"use strict";

if (location.protocol.startsWith("http") && "serviceWorker" in navigator) {
  const { element, url } = Atlas;
  const panel = document.querySelector(".offline");
  const [CHECK_MS, SAVE_MS] = [10_000, 300_000]; // a browser stops a worker that is busy for longer
  const REMIND_MS = 2000; // by when the page has made its last request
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

  /** Whether the worker holds every file. Only its word makes us say "Saved". */
  const ask = (worker, request) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      worker.postMessage(request, [port2]);
      setTimeout(resolve, request === "save" ? SAVE_MS : CHECK_MS, false);
    });

  /** Whether a new worker gets all its files and takes over. */
  const installs = (worker) =>
    new Promise((resolve) => {
      const settle = () => {
        if (worker.state === "installed") setTimeout(remind, REMIND_MS, worker);
        if (["activated", "redundant"].includes(worker.state)) resolve(worker.state === "activated");
      };
      worker.addEventListener("statechange", settle);
      settle();
    });

  /** Chromium stops the old worker once. If a request of this page restarts it, the new one waits for five minutes. */
  const remind = (worker) => worker.state === "installed" && worker.postMessage("take over");

  /** Takes any newer atlas. False if the host answers and that fails; with no network, the saved copy will do. */
  const update = async (registration) => {
    const coming = () => registration.installing ?? registration.waiting;
    try {
      if (!coming()) await registration.update();
    } catch {
      return (
        !navigator.onLine ||
        fetch(url("sw.js"), { cache: "no-store" }).then(
          () => false,
          () => true,
        )
      );
    }
    if (!coming()) return true;
    show("saving");
    return installs(coming());
  };

  const refresh = async (registration, request) => {
    const current = await update(registration);
    const whole = registration.active && (await ask(registration.active, request));
    show(!whole ? "failed" : current ? "saved" : "stale");
  };

  const save = async () => {
    show("saving");
    try {
      // After "Remove", a browser may hand back the old worker, which then has to fetch everything again.
      await refresh(await workers.register(url("sw.js"), { updateViaCache: "none" }), "save");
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
    if (data.updated) document.querySelector(".updated").hidden = false;
    else panel.querySelector("progress").value = data.share;
  });
  workers.startMessages();

  document.querySelector(".updated button").addEventListener("click", () => location.reload());
  ours().then((registration) => (registration ? refresh(registration, "check") : show("unsaved")));
}
