// What the map draws from the systems' data: a link on each, the shading, a search's matches and the sectors' names.
"use strict";

Atlas.overlays = (() => {
  const { data, element, shape, say, url } = Atlas;
  const MOST_LINKED_SECTORS = 9;
  const worlds = new WeakMap();

  function hexagon(world) {
    const { x, y } = Atlas.map.centre(world);
    return `M${(x - 28.87).toFixed(1)} ${y - 50}h57.74l28.87 50-28.87 50h-57.74l-28.87-50z`;
  }

  function links(slug) {
    const each = data[`${slug}/worlds`].map((world) => {
      const attributes = {
        class: "hex",
        href: url(world.path),
        tabindex: -1,
        "data-hex": world.hex,
        "aria-label": `${world.name}, ${world.hex}`,
      };
      const link = shape("a", attributes, shape("path", { class: "target", d: hexagon(world) }));
      worlds.set(link, world);
      return link;
    });
    return shape("g", { "data-sector": slug, fill: "none" }, ...each);
  }

  function shading(slug, layer) {
    const steps = [0, 1, 2, 3, 4].map((step) => data[`${slug}/worlds`].filter((world) => world.shades[layer] === step));
    return shape(
      "g",
      {},
      ...steps.map((shaded, step) => shape("path", { class: `f-tint-${step + 1}`, d: shaded.map(hexagon).join("") })),
    );
  }

  /** Each name sticks to the edge of the frame for as long as any of its sector is in view. */
  function sectorNames({ box }) {
    const percent = (length, whole) => `${(100 * length) / whole}%`;
    return data.sectors.map(({ name, path, box: [x, y, width, height] }) => {
      const area = element("div", { class: "sector-name" }, element("a", { href: url(path), tabindex: -1 }, name));
      area.style.inset = `${percent(y - box.y, box.height)} auto auto ${percent(x - box.x, box.width)}`;
      Object.assign(area.style, { width: percent(width, box.width), height: percent(height, box.height) });
      return area;
    });
  }

  /** Tab goes through the systems in view, and then on. The browser would scroll to the first in the atlas. */
  function tab(event, frame) {
    if (event.key !== "Tab") return;
    const view = frame.getBoundingClientRect();
    const inView = [...frame.querySelectorAll(".map-world a.hex")].filter((link) => {
      const { x, y, width, height } = link.getBoundingClientRect();
      return (
        view.left < x + width / 2 &&
        x + width / 2 < view.right &&
        view.top < y + height / 2 &&
        y + height / 2 < view.bottom
      );
    });
    const next = inView[inView.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
    if (next) event.preventDefault();
    next?.focus({ preventScroll: true });
  }

  function startMatches(map, layer) {
    const caption = element("p", { class: "map-found", hidden: "" });
    const clear = element("button", { type: "button", class: "close", "aria-label": say("script.clear_found") }, "×");
    const light = async (query) => {
      caption.hidden = true;
      layer.replaceChildren();
      if (!query) return [];
      await Atlas.insist(Atlas.loadSearch, map.status);
      if (query !== Atlas.address.read().get("find")) return [];
      const found = Atlas.search(query)
        .hits.map((hit) => hit.subject)
        .filter((subject) => subject.uwp);
      layer.replaceChildren(shape("path", { d: found.map(hexagon).join("") }));
      caption.replaceChildren(element("span", {}, say("script.lit", { query, count: found.length })), clear);
      caption.hidden = false;
      return found;
    };
    clear.addEventListener("click", () => {
      light(null);
      map.remember({ find: null });
    });
    map.status.before(caption);
    map.figure.addEventListener("address", ({ detail: { parts, waits } }) => waits.push(light(parts.get("find"))));
  }

  function start(map) {
    const { figure, frame, viewport, box } = map;
    const size = { viewBox: `${box.x} ${box.y} ${box.width} ${box.height}`, width: box.width, height: box.height };
    const [shaded, matches, linked] = ["shading", "matches", "hexes"].map((name) => shape("g", { class: name }));
    map.below = shape("svg", { ...size, class: "figure below", "aria-hidden": true }, shaded, matches);
    map.above = shape("svg", { ...size, class: "figure above", role: "group" }, linked);
    map.world.append(map.below, map.above);
    if (data.severalSectors) viewport.sheet.append(...sectorNames(map));

    const made = new Map();
    /** Give a layer one group for each of these sectors, once their systems have loaded. */
    const fill = (layer, slugs, kind, make) => {
      const wanted = slugs
        .filter((slug) => data[`${slug}/worlds`])
        .map((slug) => {
          if (!made.has(`${slug} ${kind}`)) made.set(`${slug} ${kind}`, make(slug, kind));
          return made.get(`${slug} ${kind}`);
        });
      for (const group of [...layer.children]) if (!wanted.includes(group)) group.remove();
      layer.append(...wanted.filter((group) => !group.isConnected));
    };
    const update = () => {
      const { detail, shading: layer } = figure.dataset;
      const near = Atlas.tiles.sectorsIn(viewport.inView(0.2)).map((sector) => sector.slug);
      const [toLink, toShade] = [
        detail !== "atlas" && near.length <= MOST_LINKED_SECTORS ? near : [],
        layer ? near : [],
      ];
      fill(linked, toLink, "", links);
      fill(shaded, toShade, layer, shading);
      const missing = [...toLink, ...toShade].filter((slug) => !data[`${slug}/worlds`]);
      if (missing.length) Atlas.insist(() => Atlas.loadWorlds(missing), map.status).then(update);
    };
    figure.addEventListener("settle", update);
    frame.addEventListener("keydown", (event) => tab(event, frame));
    startMatches(map, matches);
  }

  return { start, worldOf: (link) => link && worlds.get(link) };
})();
