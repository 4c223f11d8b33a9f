// A card about one system: beside it under a mouse or the keyboard's focus, and pinned to the map by a tap.
"use strict";

{
  const { map, shape, url } = Atlas;
  const GAP_PX = 12;
  const card = map.figure.querySelector(".preview");
  const ring = shape("circle", { class: "chosen", r: 58 });
  const frame = map.viewport.frame;
  let pinned = null;
  let pointerType = "";

  function fill(world) {
    for (const field of card.querySelectorAll("[data-field]")) {
      const value = world[field.dataset.field];
      field.textContent = Array.isArray(value) ? value.join(" ") : value;
    }
    card.querySelector(".open").href = url(world.path);
    card.dataset.zone = world.zone;
    card.hidden = false;
  }

  function hover(link) {
    if (pinned) return;
    const world = map.worldOf(link);
    card.hidden = !world;
    if (!world) return;
    fill(world);
    const [hex, stage] = [link, card.offsetParent].map((node) => node.getBoundingClientRect());
    const fitsRight = hex.right + GAP_PX + card.offsetWidth < stage.right;
    const left = fitsRight ? hex.right + GAP_PX : hex.left - GAP_PX - card.offsetWidth;
    const top = Math.min(hex.top - stage.top, stage.height - card.offsetHeight - GAP_PX);
    card.style.translate = `${Math.max(left - stage.left, 0)}px ${Math.max(top, GAP_PX)}px`;
  }

  function pin(world) {
    pinned = world;
    card.classList.toggle("pinned", Boolean(world));
    card.style.translate = "";
    card.hidden = !world;
    map.remember({ system: world?.id });
    if (!world) return ring.remove();
    fill(world);
    const { x, y } = map.centre(world);
    ring.setAttribute("transform", `translate(${x} ${y})`);
    map.viewport.svg.append(ring);
    uncover();
  }

  /** Keep the card off the system that it is about: by moving the map, or at the map's edge by moving the card. */
  function uncover() {
    card.classList.remove("high");
    const overlap = () => {
      const [chosen, box] = [ring, card].map((node) => node.getBoundingClientRect());
      return chosen.left < box.right ? Math.max(0, chosen.bottom - box.top) : 0;
    };
    frame.scrollBy(0, overlap());
    card.classList.toggle("high", overlap() > GAP_PX / 2);
  }

  /** Offer a system to the route planner, which takes it by cancelling the event. */
  const offer = (world, end) =>
    !map.figure.dispatchEvent(new CustomEvent("offer", { detail: { world, end }, cancelable: true }));

  const linkAt = (event) => event.target.closest("a.hex");

  frame.addEventListener("pointerover", (event) => event.pointerType === "mouse" && hover(linkAt(event)));
  frame.addEventListener("pointerleave", () => hover(null));
  frame.addEventListener("wheel", () => hover(null), { passive: true });
  frame.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && hover(linkAt(event)));
  frame.addEventListener("focusout", () => hover(null));
  frame.addEventListener("pointerdown", (event) => {
    pointerType = event.pointerType;
  });
  frame.addEventListener("click", (event) => {
    const world = map.worldOf(linkAt(event));
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (world && offer(world)) return event.preventDefault();
    const tapped = event.detail > 0 && pointerType !== "mouse";
    if (world && (!tapped || world === pinned)) return; // follow the link
    if (world) event.preventDefault();
    pin(world);
  });
  card.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const world = pinned;
    if (button) pin(null);
    if (button?.value) offer(world, button.value);
  });
  map.figure.addEventListener("keydown", (event) => event.key === "Escape" && pin(null));
  map.figure.addEventListener("address", ({ detail: parts }) => {
    const world = map.worldCalled(parts.get("system"));
    if (world && !parts.has("view")) map.frame([world]);
    pin(world);
  });
}
