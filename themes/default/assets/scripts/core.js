// What every script shares. These are classic scripts, since modules and fetch do not work from file://.
"use strict";

window.Atlas = (() => {
  const root = new URL("../../", document.currentScript.src);
  const loading = new Map();
  const data = {}; // filled by the scripts in assets/data/

  /** The address of a file, given its path from the top of the site. */
  const url = (path) => new URL(path, root).href;

  /** Run scripts from assets/, each only once. */
  function load(...paths) {
    for (const path of paths.filter((each) => !loading.has(each))) {
      const script = element("script", { src: url(`assets/${path}`) });
      const arrival = new Promise((resolve, reject) => {
        script.onload = resolve;
        script.onerror = () => {
          loading.delete(path); // the network may be back by the next try
          reject(new Error(`Could not load ${path}`));
        };
      });
      loading.set(path, arrival);
      document.head.append(script);
    }
    return Promise.all(paths.map((path) => loading.get(path)));
  }

  /** Load the list of sectors, and the systems of each that is named: by default, all. `data.worlds` has them all. */
  async function loadWorlds(slugs) {
    await load("data/atlas.js");
    const every = data.sectors.map((sector) => sector.slug);
    await load(...(slugs ?? every).filter((slug) => every.includes(slug)).map((slug) => `data/${slug}/worlds.js`));
    if (!slugs) data.worlds ??= every.flatMap((slug) => data[`${slug}/worlds`]);
  }

  async function loadSearch() {
    await Promise.all([loadWorlds(), load("data/texts.js", "scripts/query.js")]);
    await load("scripts/search.js");
  }

  /** Wait for some loading. While it fails, say so in `status`, and try again on request or when the network is back. */
  async function insist(loader, status) {
    for (;;) {
      try {
        return await loader();
      } catch {
        const { failed = "", retry = "↻" } = document.body.dataset;
        const button = element("button", { type: "button", class: "button" }, retry);
        const notice = element("span", { class: "load-failed" }, `${failed} `, button);
        status.replaceChildren(notice);
        await new Promise((resolve) => {
          button.addEventListener("click", resolve);
          addEventListener("online", resolve, { once: true });
          addEventListener("atlas-retry", resolve, { once: true });
        });
        notice.remove();
        dispatchEvent(new Event("atlas-retry")); // whatever else was waiting has lost its button
      }
    }
  }

  /** A page keeps its state after the # of its address, as names and values. */
  const address = {
    read: () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : ""),

    /** Change some parts. A part with no value is left out. */
    change(changes) {
      const parts = address.read();
      for (const [name, value] of Object.entries(changes)) {
        if (value) parts.set(name, value);
        else parts.delete(name);
      }
      const hash = String(parts).replaceAll("%2C", ",").replaceAll("%2F", "/").replaceAll("%3A", ":");
      if (hash === location.hash.slice(1) || !(hash || location.hash.includes("="))) return;
      history.replaceState(null, "", hash ? `#${hash}` : location.pathname + location.search);
    },
  };

  // On Back, Safari empties each field that has no autocomplete, just after it shows the page.
  addEventListener("pageshow", (event) => event.persisted && setTimeout(() => dispatchEvent(new Event("hashchange"))));

  function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.filter(Boolean));
    return node;
  }

  /** A new element. Strings among its children stay text, whatever they hold. */
  const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

  const shape = (tag, attributes = {}, ...children) =>
    filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  /** One of the theme's phrases, with its {blanks} filled. */
  const say = (key, values = {}) => data.words[key].replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);

  const count = (howMany, noun) => `${howMany} ${say(`${howMany === 1 ? "one" : "many"}.${noun}`)}`;

  const SPELT_OUT = {
    æ: "ae",
    œ: "oe",
    ø: "o",
    đ: "d",
    ð: "d",
    þ: "th",
    ł: "l",
    ı: "i",
    ß: "ss",
    ς: "σ",
    "‘": "'",
    "’": "'",
  };

  /** Text as names are compared, in lower case and without accents: see atlas/model/names/folding.py. */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[æœøđðþłıßς‘’]/g, (letter) => SPELT_OUT[letter]);

  /** A number in full, with commas and a true minus sign. */
  const figure = (number) =>
    String(number)
      .replace(/\B(?=(\d{3})+(?!\d))/g, ",")
      .replace("-", "−");

  // Without scripts these links lead to the map. With them, they lead to one view of it.
  for (const link of document.querySelectorAll("a[data-view]")) link.hash = link.dataset.view;

  // A link to a part of this page would put its own name in place of the page's state.
  addEventListener("click", (event) => {
    const name = event.target
      .closest?.("a")
      ?.getAttribute("href")
      ?.match(/^#([^=]+)$/)?.[1];
    const target = name && document.querySelector(".map") && document.getElementById(decodeURIComponent(name));
    if (!target || event.defaultPrevented) return;
    event.preventDefault();
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: target.closest(".map") ? "nearest" : "start" });
  });

  return { url, load, loadWorlds, loadSearch, insist, address, element, shape, say, count, fold, figure, data };
})();
