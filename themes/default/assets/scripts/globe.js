// Wraps the flat surface map round the globe at the top of a system's page. Without this the map is merely cropped.
"use strict";

{
  const SIZE = 512;
  const flat = document.querySelector(".portrait.planet img");
  const canvas = () => Atlas.element("canvas", { width: SIZE, height: SIZE });

  /** How far across the near half of the map the point lies that shows at so many pixels across the globe. */
  const share = (pixels) => Math.asin((2 * pixels) / SIZE - 1) / Math.PI + 0.5;

  // Pixels cannot be read from file://, so the map is squeezed a strip at a time: in columns, and then in rows.
  function wrap() {
    const { naturalWidth: width, naturalHeight: height } = flat;
    const [drum, globe] = [canvas(), canvas()];
    for (let x = 0; x < SIZE; x += 4) {
      const [from, to] = [x, x + 4].map((edge) => width / 4 + (share(edge) * width) / 2);
      drum.getContext("2d").drawImage(flat, from, 0, to - from, height, x, 0, 4, SIZE);
    }
    for (let y = 0; y < SIZE; y++) {
      const [from, to] = [y, y + 1].map((edge) => share(edge) * SIZE);
      const chord = 2 * Math.sqrt((y + 1) * (SIZE - y));
      globe.getContext("2d").drawImage(drum, 0, from, SIZE, to - from, (SIZE - chord) / 2, y, chord, 1);
    }
    flat.replaceWith(globe);
  }

  if (flat?.naturalWidth && flat.complete) wrap();
  else flat?.addEventListener("load", wrap);
}
