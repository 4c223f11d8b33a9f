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

  /** Text as searches compare it: in lower case and without accents. */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[‘’]/g, "'")
      .toLowerCase();

  // Without scripts these links lead to the map. With them, they lead to one view of it.
  for (const link of document.querySelectorAll("a[data-view]")) link.hash = link.dataset.view;

  return { url, load, element, shape, say, count, fold, data };
})();
