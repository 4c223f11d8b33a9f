// Pans and zooms a map. Panning is the browser's own scrolling, which gives it momentum and keeps it off our thread.
"use strict";

Atlas.Viewport = class {
  static SETTLE_MS = 140;
  static DRAG_PX = 5;
  static LONGEST_PX = 16e6; // no browser scrolls much further

  /**
   * `frame` scrolls, and holds a sheet that holds `world`, which is scaled. `box` is all that there is to see, and
   * `scale` is in pixels for each of its units. `onMove` is called during any movement, and `onSettle` after it.
   */
  constructor(frame, world, box, { largestScale, onMove, onSettle, wantsWheel }) {
    Object.assign(this, { frame, world, box, onMove, onSettle, wantsWheel, sheet: world.parentElement });
    this.stretcher = Atlas.element("div", { class: "map-stretcher" });
    world.replaceWith(this.stretcher);
    this.stretcher.append(world);
    this.largestScale = Math.min(largestScale, Atlas.Viewport.LONGEST_PX / Math.max(box.width, box.height));
    this.showBox(box);

    frame.addEventListener("scroll", () => this.scrolled(), { passive: true });
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    frame.addEventListener("dblclick", (event) => this.zoom(2, event));
    frame.addEventListener("keydown", (event) => this.key(event));
    frame.addEventListener("pointerdown", (event) => this.drag(event));
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      frame.addEventListener(type, (event) => this.pinch(event), { passive: false });
    }
    new ResizeObserver(() => this.resized()).observe(frame);
  }

  scaleToFit({ width, height }) {
    return Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height);
  }

  get middle() {
    const { left, top } = this.frame.getBoundingClientRect();
    return { clientX: left + this.frame.clientWidth / 2, clientY: top + this.frame.clientHeight / 2 };
  }

  /** The part of the map that is in view, with so many screens' worth more on each side. */
  inView(margin = 0) {
    const [width, height] = ["clientWidth", "clientHeight"].map(
      (side) => (this.frame[side] * (1 + 2 * margin)) / this.scale,
    );
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  /** The point of the map that lies under a point of the screen. */
  pointAt({ clientX, clientY } = this.middle) {
    const { left, top } = this.stretcher.getBoundingClientRect();
    return { x: this.box.x + (clientX - left) / this.scale, y: this.box.y + (clientY - top) / this.scale };
  }

  /** Put a point of the map under a point of the screen, at a given scale. */
  show(point, scale, screenPoint = this.middle) {
    const { frame, box, middle } = this;
    const smallest = this.scaleToFit(box);
    this.scale = Math.max(smallest, Math.min(scale, this.largestScale));
    this.fitted = this.scale <= smallest * 1.0001;
    this.framed = null;
    this.size = [frame.clientWidth, frame.clientHeight];
    const within = (value, start, length) =>
      this.fitted ? start + length / 2 : Math.max(start, Math.min(value, start + length));
    const centre = {
      x: within(point.x + (middle.clientX - screenPoint.clientX) / this.scale, box.x, box.width),
      y: within(point.y + (middle.clientY - screenPoint.clientY) / this.scale, box.y, box.height),
    };
    if (frame.matches(".zooming")) this.stretch(centre, middle);
    else this.layOut(centre);
    this.moved();
  }

  /** Sizes the sheet for the scale, and scrolls a point of the map to the middle. */
  layOut(centre) {
    const { frame, sheet, box, scale } = this;
    // Room around the map lets a system at its edge come to the middle, or stay under the pointer.
    sheet.style.margin = this.fitted ? "" : `${frame.clientHeight / 2}px ${frame.clientWidth / 2}px`;
    sheet.style.width = `${box.width * scale}px`;
    sheet.style.height = `${box.height * scale}px`;
    // A change of size would lay out thousands of labels again. A transform only paints them.
    this.world.style.transform = `scale(${scale})`;
    this.stretcher.style.transform = "";
    this.paintedScale = scale;
    const now = this.pointAt();
    frame.scrollBy((centre.x - now.x) * scale, (centre.y - now.y) * scale);
  }

  /**
   * Does the same during a zoom, by stretching the picture that was last painted. That takes an element of its own,
   * since Chromium paints a layer again at full size once its scale passes a quarter.
   */
  stretch(centre, middle) {
    const { box, scale } = this;
    const { left, top } = this.sheet.getBoundingClientRect();
    const across = middle.clientX - left - (centre.x - box.x) * scale;
    const down = middle.clientY - top - (centre.y - box.y) * scale;
    this.stretcher.style.transform = `translate(${across}px, ${down}px) scale(${scale / this.paintedScale})`;
  }

  /** Bring all of a box into view, and keep it so when the frame changes size. */
  showBox(box) {
    this.show({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, this.scaleToFit(box));
    this.framed = box;
  }

  zoom(factor, about = this.middle) {
    this.frame.classList.add("zooming");
    this.show(this.pointAt(about), this.scale * factor, about);
  }

  resized() {
    if (String(this.size) === String([this.frame.clientWidth, this.frame.clientHeight]) || !this.frame.clientWidth)
      return;
    if (this.framed) this.showBox(this.framed);
    else this.show(this.centre, (this.scale * this.frame.clientWidth) / this.size[0]);
  }

  scrolled() {
    this.resized(); // which may be what scrolled it
    if (this.frame.scrollLeft === this.scroll[0] && this.frame.scrollTop === this.scroll[1]) return;
    this.framed = null;
    this.moved();
  }

  moved() {
    this.centre = this.pointAt();
    this.scroll = [this.frame.scrollLeft, this.frame.scrollTop];
    this.moving = true;
    this.onMove();
    clearTimeout(this.timer);
    const move = (this.lastMove = {});
    // The wait starts once this movement has been painted. Otherwise one slow frame would pass for a pause.
    const wait = () =>
      move === this.lastMove && (this.timer = setTimeout(() => this.settle(), Atlas.Viewport.SETTLE_MS));
    requestAnimationFrame(() => requestAnimationFrame(wait));
  }

  settle() {
    if (this.frame.matches(".zooming")) {
      const centre = this.pointAt();
      this.frame.classList.remove("zooming");
      this.layOut(centre);
      this.scroll = [this.frame.scrollLeft, this.frame.scrollTop];
    }
    this.moving = false;
    this.onSettle();
  }

  wheel(event) {
    const outward = event.deltaY > 0;
    const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!event.ctrlKey && (sideways || (outward && this.fitted))) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1);
    if (!event.ctrlKey && !this.wantsWheel()) return scrollBy(0, pixels);
    // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
    const turn = Math.max(-120, Math.min(pixels * (event.ctrlKey ? 4 : 1), 120));
    return this.zoom(2 ** (-turn / 240), event);
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    const step = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[event.key];
    if (step) this.frame.scrollBy(...step);
    else if (factor) this.zoom(factor);
    else return;
    event.preventDefault();
  }

  drag(start) {
    if (start.pointerType !== "mouse" || start.button !== 0) return;
    const { frame } = this;
    const held = this.pointAt(start);
    const dragging = new AbortController();
    const move = (event) => {
      const moved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
      if (!frame.hasPointerCapture(start.pointerId)) {
        if (moved < Atlas.Viewport.DRAG_PX) return;
        frame.setPointerCapture(start.pointerId); // this also keeps the closing click from the link underneath
      }
      const now = this.pointAt(event);
      frame.scrollBy((held.x - now.x) * this.scale, (held.y - now.y) * this.scale);
    };
    addEventListener("pointermove", move, { signal: dragging.signal });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => dragging.abort(), { signal: dragging.signal });
    }
  }

  pinch(event) {
    if (event.touches.length !== 2) {
      this.grip = null;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    const between = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    this.grip ??= { point: this.pointAt(between), scalePerPixel: this.scale / spread };
    this.frame.classList.add("zooming");
    this.show(this.grip.point, this.grip.scalePerPixel * spread, between);
  }
};
