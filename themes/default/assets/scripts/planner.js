// The best jump route. atlas/analysis/planner.py follows the same rules, and one table of cases tests both.
"use strict";

Atlas.planner = (() => {
  const LONGEST_JUMP = 6;

  function distance(from, to) {
    const across = to.x - from.x;
    const down = to.y - ((to.x + 1) >> 1) - from.y + ((from.x + 1) >> 1);
    return Math.max(Math.abs(across), Math.abs(down), Math.abs(across + down));
  }

  const place = (x, y) => x * 65536 + y;
  const inHexOrder = (a, b) => a.x - b.x || a.y - b.y;

  function welcomes(world, ship) {
    if (world.zone === "red" && (ship.avoidRed || ship.avoidAmber)) return false;
    if (world.zone === "amber" && ship.avoidAmber) return false;
    return !ship.needFuel || world.fuel !== "none";
  }

  /** Fewest jumps, then fewest parsecs, then the lowest hexes. Null when there is no way. */
  function bestLeg(worlds, stops, start, end, ship) {
    const open = [...worlds.filter((world) => welcomes(world, ship)), ...stops];
    const unreached = new Map(open.map((world) => [place(world.x, world.y), world]));
    const arrivals = new Map([[start, { parsecs: 0 }]]);
    let frontier = [start];
    while (frontier.length && !arrivals.has(end)) {
      for (const world of frontier) unreached.delete(place(world.x, world.y));
      const reached = new Set();
      for (const from of frontier) {
        for (const to of inRange(unreached, from, ship.jump)) {
          const parsecs = arrivals.get(from).parsecs + distance(from, to);
          if (!reached.has(to) || parsecs < arrivals.get(to).parsecs) arrivals.set(to, { parsecs, from });
          reached.add(to);
        }
      }
      frontier = [...reached].sort(inHexOrder);
    }
    if (!arrivals.has(end)) return null;
    const leg = [];
    for (let world = end; world !== start; world = arrivals.get(world).from) leg.unshift(world);
    return leg;
  }

  function inRange(worldsByPlace, from, jump) {
    const near = [];
    for (let x = from.x - jump; x <= from.x + jump; x++) {
      for (let y = from.y - jump; y <= from.y + jump; y++) {
        const world = worldsByPlace.get(place(x, y));
        if (world && distance(from, world) <= jump) near.push(world);
      }
    }
    return near;
  }

  /** Why a leg cannot be flown, and the least jump rating that would do. */
  function obstacle(worlds, stops, start, end, ship) {
    const works = (changes) => bestLeg(worlds, stops, start, end, { ...ship, ...changes }) !== null;
    const anyZone = { avoidRed: false, avoidAmber: false };
    let reason = "zones_and_fuel";
    if (!works({ ...anyZone, needFuel: false })) reason = "range";
    else if (works(anyZone)) reason = "zones";
    else if (works({ needFuel: false })) reason = "fuel";
    let jump = ship.jump + 1;
    while (jump <= LONGEST_JUMP && !works({ jump })) jump++;
    return { start, end, reason, jumpNeeded: jump <= LONGEST_JUMP ? jump : null };
  }

  /** A journey through the stops in order. The stops themselves are used whatever their zone or fuel. */
  function plan(worlds, stops, ship) {
    const path = [stops[0]];
    for (const end of stops.slice(1)) {
      const start = path.at(-1);
      const leg = bestLeg(worlds, stops, start, end, ship);
      if (!leg) return journey([], obstacle(worlds, stops, start, end, ship));
      path.push(...leg);
    }
    return journey(path, null);
  }

  function journey(path, blocked) {
    const hops = path.slice(1).map((world, number) => distance(path[number], world));
    const parsecs = hops.reduce((sum, hop) => sum + hop, 0);
    return { path, hops, jumps: hops.length, parsecs, weeks: hops.length, obstacle: blocked };
  }

  return { plan };
})();
