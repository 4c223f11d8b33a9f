// The route planner's form, and the route that it draws on the map.
"use strict";

{
  const { map, element, shape, say, count, fold, url, data } = Atlas;
  const panel = map.figure.querySelector("details.planner");
  const form = panel.querySelector("form");
  const stopList = form.querySelector(".stops");
  const outcome = panel.querySelector(".outcome");
  const drawing = shape("g", { class: "planned" });
  const OPTIONS = ["avoidRed", "avoidAmber", "needFuel"];
  const SUGGESTIONS = 3;
  const { sector } = map.figure.dataset; // empty on the map of several sectors

  const isHere = (world) => world.id.startsWith(`${sector}/`);
  const inputs = () => [...stopList.querySelectorAll("input")];
  const label = (world) =>
    [world.name, world.name !== world.hex && world.hex, data.severalSectors && world.sector].filter(Boolean).join(" ");

  /** The systems that a text may mean. Where several do, those on this map come first. */
  function meanings(text) {
    const wanted = fold(text.trim());
    const exact = data.worlds.filter((world) => [label(world), world.name, world.hex].map(fold).includes(wanted));
    const here = exact.filter(isHere);
    if (exact.length) return here.length ? here : exact;
    return data.worlds.filter((world) => fold(label(world)).startsWith(wanted));
  }

  function addWaypoint() {
    const row = panel.querySelector("template").content.firstElementChild.cloneNode(true);
    stopList.lastElementChild.before(row);
    return row.querySelector("input");
  }

  /** The stops, or the complaint about the first that names no one system. */
  function readStops() {
    const stops = [];
    for (const { value } of inputs().filter((input) => input.value.trim())) {
      const found = meanings(value);
      const choices = found.slice(0, SUGGESTIONS).map(label).join(", ");
      if (found.length !== 1) {
        return { stops, complaint: say(found.length ? "script.ambiguous" : "script.unknown", { value, choices }) };
      }
      stops.push(found[0]);
    }
    return { stops, complaint: stops.length < 2 && say("script.choose_stops") };
  }

  function plan({ moveMap }) {
    const { stops, complaint } = readStops();
    const chosen = OPTIONS.filter((name) => form.elements[name].checked);
    const ship = { jump: Number(form.elements.jump.value), ...Object.fromEntries(chosen.map((name) => [name, true])) };
    const journey = complaint ? { path: [] } : Atlas.planner.plan(data.worlds, stops, ship);
    if (complaint) outcome.replaceChildren(element("p", { class: "hint" }, complaint));
    else outcome.replaceChildren(...(journey.obstacle ? refusal(journey.obstacle, ship) : itinerary(journey)));
    draw(journey.path, stops);
    const route = stops.map((world) => world.id).join(",");
    map.remember({ route, jump: route && ship.jump, ship: route && chosen.join(",") });
    const worlds = [...stops, ...journey.path];
    const onThisMap = sector ? worlds.filter(isHere) : worlds;
    if (onThisMap.length < worlds.length) outcome.prepend(wholeRouteLink());
    if (moveMap && onThisMap.length) map.frame(onThisMap);
  }

  function wholeRouteLink() {
    const parts = new URLSearchParams(location.hash.slice(1));
    parts.delete("view");
    return element("p", {}, element("a", { href: url(`index.html#${parts}`) }, say("script.whole_route")));
  }

  function refusal({ start, end, reason, jumpNeeded }, { jump }) {
    const why = say(`route.${reason}`, { start: start.name, end: end.name, jump });
    const remedy = jumpNeeded ? say("route.needed", { jump: jumpNeeded }) : "";
    return [element("p", { class: "refusal" }, `${why} ${remedy}`)];
  }

  function itinerary(journey) {
    const totals = [count(journey.jumps, "jump"), count(journey.parsecs, "parsec"), count(journey.weeks, "week")];
    const steps = journey.path.map((world, number) =>
      element(
        "li",
        { "data-zone": world.zone },
        element("a", { href: url(world.path) }, world.name),
        number && element("span", { class: "hop" }, count(journey.hops[number - 1], "parsec")),
        element("span", { class: "where" }, [world.where, world.port, world.warning].filter(Boolean).join(" · ")),
      ),
    );
    return [element("p", { class: "totals" }, totals.join(" · ")), element("ol", { class: "itinerary" }, ...steps)];
  }

  function draw(path, stops) {
    const points = path.map(map.centre).map(({ x, y }) => `${x},${y}`);
    drawing.replaceChildren(shape("polyline", { points: points.join(" ") }));
    for (const world of new Set([...path, ...stops])) {
      const { x, y } = map.centre(world);
      const named = stops.includes(world);
      drawing.append(shape("circle", { cx: x, cy: y, r: 46, class: named ? "stop" : "call" }));
      // The map of several sectors has no names of its own.
      if (named && !sector) drawing.append(shape("text", { x, y: y - 70 }, world.name));
    }
    // Beneath a sector map's names and symbols, which must stay readable.
    const { svg } = map.viewport;
    svg.insertBefore(drawing, svg.querySelector(":scope > [class^=lod-]"));
  }

  async function prepare() {
    await map.ready;
    const names = form.querySelector("datalist");
    if (names.children.length) return;
    for (const world of data.worlds) names.append(element("option", { value: label(world) }));
  }

  function takeOffer(event) {
    const { world, end } = event.detail;
    if (!end && !panel.open) return;
    event.preventDefault();
    const all = inputs();
    const input = { from: all[0], to: all.at(-1) }[end] ?? all.find((each) => !each.value) ?? all.at(-1);
    input.value = label(world);
    panel.open = true;
    plan({ moveMap: false });
  }

  function followAddress({ detail: parts }) {
    const stops = (parts.get("route") ?? "").split(",").map(map.worldCalled).filter(Boolean);
    if (!stops.length) return;
    for (const button of stopList.querySelectorAll(".remove")) button.closest("li").remove();
    form.reset();
    while (inputs().length < stops.length) addWaypoint();
    for (const [number, world] of stops.entries()) inputs()[number].value = label(world);
    if (/^[1-6]$/.test(parts.get("jump"))) form.elements.jump.value = parts.get("jump");
    for (const name of OPTIONS) form.elements[name].checked = parts.get("ship")?.includes(name);
    panel.open = true;
    plan({ moveMap: !parts.has("view") });
  }

  function press({ target }) {
    const button = target.closest("button");
    if (button?.matches(".add")) addWaypoint().focus();
    if (button?.matches(".remove")) button.closest("li").remove();
    if (button?.matches(".clear")) for (const input of inputs()) input.value = "";
    if (button?.matches(".reverse")) {
      const values = inputs().map((input) => input.value);
      for (const input of inputs()) input.value = values.pop();
    }
    if (button?.type === "button") map.ready.then(() => plan({ moveMap: false }));
  }

  for (const type of ["change", "submit"]) {
    form.addEventListener(type, (event) => {
      event.preventDefault();
      map.ready.then(() => {
        plan({ moveMap: inputs().every((input) => input.value) });
        if (type === "submit") outcome.firstChild.scrollIntoView({ block: "nearest" });
      });
    });
  }
  form.addEventListener("click", press);
  panel.querySelector(".close").addEventListener("click", () => {
    panel.open = false;
    panel.querySelector("summary").focus();
  });
  panel.addEventListener("toggle", prepare);
  map.figure.addEventListener("offer", takeOffer);
  map.figure.addEventListener("address", followAddress);
}
