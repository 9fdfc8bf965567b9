// One scene in each engine, in the browser: discs that chase a point, and are kept apart.

import Phaser from "phaser";
import { World, init } from "throng2d";

const [RADIUS, SPEED, STEP_SECONDS] = [6, 60, 1 / 60];
/** The share of the ground that the discs cover at the start. */
const DENSITY = 0.5;
const [WARM_STEPS, TIMED_STEPS] = [30, 60];

/** The side of the square that the crowd starts in. */
const sideFor = (count) => Math.sqrt((count * Math.PI * RADIUS ** 2) / DENSITY);

/** The same seeded, random points for both, as x, y, x, y... */
function scatter(count) {
  let state = 1;
  return new Float32Array(2 * count).map(() => ((state = (state * 48271) % 2147483647) / 2147483647) * sideFor(count));
}

/** Far enough off that a crowd of any size keeps its density, and does not pile up on it. */
const goalFor = (count) => ({ x: sideFor(count) / 2, y: -10 * sideFor(count) });

function throng(count) {
  const world = new World();
  const player = world.spawn(world.addKind({ steering: "host" }), goalFor(count));
  const kind = world.addKind({ radius: RADIUS, speed: SPEED, steering: { mode: "seek", target: player } });
  const agents = world.spawnMany(kind, scatter(count));
  return { step: () => world.step(), positions: () => world.positions(agents), end: () => world.free() };
}

/** A scene of a headless game whose loop is stopped, so that only the physics is timed. */
function arcadeScene(maxEntries) {
  const physics = { default: "arcade", arcade: { maxEntries } };
  return new Promise((resolve) => {
    const scene = {
      create() {
        this.game.loop.stop();
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics, scene });
  });
}

async function arcade(count, { maxEntries }) {
  const scene = await arcadeScene(maxEntries);
  const [group, points, goal] = [scene.physics.add.group(), scatter(count), goalFor(count)];
  // Zones are the lightest game objects that can have a body.
  for (let at = 0; at < count; at++) {
    group.add(scene.add.zone(points[2 * at], points[2 * at + 1], 2 * RADIUS, 2 * RADIUS));
  }
  const bodies = group.getChildren().map(({ body }) => body.setCircle(RADIUS).setAllowRotation(false));
  for (const body of bodies) body.setAllowGravity(false).setAllowDrag(false);
  // With one argument, a group collides with itself through the tree. With two, every pair is tried.
  scene.physics.add.collider(group);
  return {
    step() {
      // What `moveToObject` does, without its trigonometry.
      for (const { center, velocity } of bodies) {
        const [x, y] = [goal.x - center.x, goal.y - center.y];
        const scale = SPEED / Math.sqrt(x * x + y * y);
        velocity.set(x * scale, y * scale);
      }
      scene.physics.world.singleStep();
    },
    positions: () => new Float32Array(bodies.flatMap(({ center }) => [center.x, center.y])),
    end() {
      scene.game.destroy(true);
      scene.game.step(0, 0);
    },
  };
}

/** The share of discs that have another's centre within their own rim. */
function deeplyOverlapping(points) {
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

const meanY = (points) => points.reduce((sum, value, at) => sum + (at % 2) * value, 0) / (points.length / 2);

/** The median step in milliseconds. If `checked`, also what shows that the crowd chased and parted. */
export async function measure(engine, count, options, checked) {
  await init();
  const crowd = await { throng, arcade }[engine](count, options);
  const times = [];
  for (let step = 0; step < WARM_STEPS + TIMED_STEPS; step++) {
    const start = performance.now();
    crowd.step();
    if (step >= WARM_STEPS) times.push(performance.now() - start);
  }
  const [before, after] = [scatter(count), crowd.positions()];
  crowd.end();
  const milliseconds = times.sort((a, b) => a - b)[TIMED_STEPS / 2];
  if (!checked) return { milliseconds };
  const pace = (meanY(before) - meanY(after)) / (SPEED * STEP_SECONDS * (WARM_STEPS + TIMED_STEPS));
  return { milliseconds, pace, deepBefore: deeplyOverlapping(before), deepAfter: deeplyOverlapping(after) };
}
