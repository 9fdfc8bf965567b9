// What both engines play: packs of discs, each chasing a goal of its own.

export const [RADIUS, SPEED, STEP_SECONDS] = [6, 60, 1 / 60];
/** The share of the ground that the discs cover at the start. */
const DENSITY = 0.5;

/** The side of the square that so many start in. */
const sideFor = (count) => Math.sqrt((count * Math.PI * RADIUS ** 2) / DENSITY);

/** Each has the same local density at any size of crowd. `goal` is from the middle of a pack's square. */
const SCENES = {
  // One pack runs after a far goal. Once it has come apart, few discs touch.
  march: { packSize: Infinity, warmSteps: 30, goal: (side) => [0, -10 * side] },
  // Each thousand press round a player, who circles at half their speed.
  press: {
    packSize: 1000,
    warmSteps: 120,
    goal: (_, seconds) => [Math.cos, Math.sin].map((wave) => 60 * wave((seconds * SPEED) / 120)),
  },
};

/** A pack is the agents from `first` to `end`, and `points` is x, y, x, y... from a fixed seed. */
export function makeScene(name, count) {
  const { packSize, warmSteps, goal } = SCENES[name];
  const [points, packs] = [new Float32Array(2 * count), []];
  const [pitch, across] = [sideFor(Math.min(packSize, count)), Math.ceil(Math.sqrt(count / packSize)) || 1];
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  for (let first = 0; first < count; first += packSize) {
    const end = Math.min(first + packSize, count);
    const side = sideFor(end - first);
    const middle = [pitch * (packs.length % across), pitch * Math.floor(packs.length / across)];
    for (let at = 2 * first; at < 2 * end; at++) points[at] = middle[at % 2] + side * random();
    packs.push({ first, end, goalAt: (step) => goal(side, step * STEP_SECONDS).map((it, axis) => it + middle[axis]) });
  }
  return { points, packs, warmSteps };
}

/** The share of discs that have another's centre within their own rim. */
export function deeplyOverlapping(points) {
  const order = Array.from({ length: points.length / 2 }, (_, at) => at).sort((a, b) => points[2 * a] - points[2 * b]);
  const deep = new Set();
  order.forEach((one, place) => {
    for (let next = place + 1; points[2 * order[next]] - points[2 * one] < RADIUS; next++) {
      const [x, y] = [points[2 * order[next]] - points[2 * one], points[2 * order[next] + 1] - points[2 * one + 1]];
      if (x * x + y * y < RADIUS ** 2) deep.add(one).add(order[next]);
    }
  });
  return deep.size / order.length;
}

/** From a disc to where its goal is at `step`. */
export function meanDistance(packs, points, step) {
  let sum = 0;
  for (const { first, end, goalAt } of packs) {
    const [x, y] = goalAt(step);
    for (let at = first; at < end; at++) sum += Math.hypot(points[2 * at] - x, points[2 * at + 1] - y);
  }
  return sum / (points.length / 2);
}
