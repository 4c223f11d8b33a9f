// Pans and zooms a map. Panning is the browser's own scrolling, which gives it momentum and keeps it off our thread.
"use strict";

Atlas.Viewport = class {
  static SETTLE_MS = 140;
  static DRAG_PX = 5;

  /** `frame` scrolls, and holds a sheet that holds the SVG. `scale` is in pixels for each unit of the SVG. */
  constructor(frame, largestScale, onSettle) {
    this.frame = frame;
    this.sheet = frame.firstElementChild;
    this.svg = frame.querySelector("svg");
    this.box = this.svg.viewBox.baseVal;
    this.largestScale = largestScale;
    this.onSettle = onSettle;
    this.svg.style.width = `${this.box.width}px`;
    this.fit();

    frame.addEventListener("scroll", () => this.settleSoon(), { passive: true });
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    frame.addEventListener("dblclick", (event) => this.zoom(2, event));
    frame.addEventListener("keydown", (event) => this.key(event));
    frame.addEventListener("pointerdown", (event) => this.drag(event));
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      frame.addEventListener(type, (event) => this.pinch(event), { passive: false });
    }
    new ResizeObserver(() => (this.fitted ? this.fit() : this.zoom(1))).observe(frame);
  }

  get smallestScale() {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(clientWidth / this.box.width, clientHeight / this.box.height);
  }

  get middle() {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  /** The point of the map that lies under a point of the screen. */
  pointAt({ clientX, clientY } = this.middle) {
    const { left, top } = this.sheet.getBoundingClientRect();
    return { x: this.box.x + (clientX - left) / this.scale, y: this.box.y + (clientY - top) / this.scale };
  }

  /** Put a point of the map under a point of the screen, at a given scale. */
  show(point, scale, { clientX, clientY } = this.middle) {
    this.scale = Math.max(this.smallestScale, Math.min(scale, this.largestScale));
    this.fitted = this.scale === this.smallestScale;
    // Room around the map lets a system at its edge come to the middle, or stay under the pointer.
    this.sheet.style.margin = this.fitted ? "" : `${this.frame.clientHeight * 0.4}px ${this.frame.clientWidth * 0.4}px`;
    this.sheet.style.width = `${this.box.width * this.scale}px`;
    this.sheet.style.height = `${this.box.height * this.scale}px`;
    // A change of size would lay out thousands of labels again. A transform only paints them.
    this.svg.style.transform = `scale(${this.scale})`;
    const now = this.pointAt({ clientX, clientY });
    this.frame.scrollBy((point.x - now.x) * this.scale, (point.y - now.y) * this.scale);
    this.settleSoon();
  }

  fit() {
    this.show(this.box, 0);
  }

  zoom(factor, about = this.middle) {
    this.show(this.pointAt(about), this.scale * factor, about);
  }

  settleSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.onSettle, Atlas.Viewport.SETTLE_MS);
  }

  wheel(event) {
    const outward = event.deltaY > 0;
    if (!event.ctrlKey && (Math.abs(event.deltaX) > Math.abs(event.deltaY) || (outward && this.fitted))) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1);
    // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
    const turn = Math.max(-120, Math.min(pixels * (event.ctrlKey ? 4 : 1), 120));
    this.zoom(2 ** (-turn / 240), event);
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 }[event.key];
    const step = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[event.key];
    if (step) this.frame.scrollBy(...step);
    else if (factor !== undefined) this.zoom(factor);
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
    this.show(this.grip.point, this.grip.scalePerPixel * spread, between);
  }
};
