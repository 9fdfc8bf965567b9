// A scene in each engine, timed in the browser.

import Phaser from "phaser";
import { World, init } from "throng2d";
import { RADIUS, SPEED, deeplyOverlapping, makeScene, meanDistance } from "./scenes.js";

const TIMED_STEPS = 60;

function throng({ points, packs }) {
  const world = new World();
  const goalsAt = (step) => packs.map(({ goalAt }) => goalAt(step));
  // As in Arcade, a goal is a point that pushes no one.
  const players = world.spawnMany(world.addKind({ steering: "host", layers: 2, collides: 0 }), goalsAt(0));
  const agents = world.spawnMany(world.addKind({ radius: RADIUS, speed: SPEED, layers: 1, collides: 1 }), points);
  for (const [at, { first, end }] of packs.entries()) {
    world.steer(agents.subarray(first, end), { mode: "seek", target: players[at] });
  }
  return {
    step(step) {
      world.moveMany(players, goalsAt(step));
      world.step();
    },
    positions: () => world.positions(agents),
    end: () => world.free(),
  };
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

async function arcade({ points, packs }, { maxEntries }) {
  const scene = await arcadeScene(maxEntries);
  const group = scene.physics.add.group({ allowRotation: false, allowGravity: false, allowDrag: false });
  // Zones are the lightest game objects that can have a body.
  for (let at = 0; at < points.length; at += 2) {
    group.add(scene.add.zone(points[at], points[at + 1], 2 * RADIUS, 2 * RADIUS));
  }
  const bodies = group.getChildren().map(({ body }) => body.setCircle(RADIUS));
  // With one argument, a group collides with itself through the tree. With two, every pair is tried.
  scene.physics.add.collider(group);
  return {
    step(step) {
      for (const { first, end, goalAt } of packs) {
        const [goalX, goalY] = goalAt(step);
        // What `moveToObject` does, without its trigonometry.
        for (let at = first; at < end; at++) {
          const x = goalX - bodies[at].center.x;
          const y = goalY - bodies[at].center.y;
          const scale = SPEED / (Math.sqrt(x * x + y * y) || 1);
          bodies[at].velocity.set(x * scale, y * scale);
        }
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

/** The median step in milliseconds. If `checked`, also what shows that the crowd chased and parted. */
export async function measure({ engine, scene: name, count, checked, ...options }) {
  await init();
  const scene = makeScene(name, count);
  const crowd = await { throng, arcade }[engine](scene, options);
  const [steps, times] = [scene.warmSteps + TIMED_STEPS, []];
  for (let step = 0; step < steps; step++) {
    const start = performance.now();
    crowd.step(step);
    if (step >= scene.warmSteps) times.push(performance.now() - start);
  }
  const [before, after] = [scene.points, crowd.positions()];
  crowd.end();
  const milliseconds = times.sort((a, b) => a - b)[TIMED_STEPS / 2];
  if (!checked) return { milliseconds };
  const gain = meanDistance(scene.packs, before, steps) - meanDistance(scene.packs, after, steps);
  return { milliseconds, gain, deepBefore: deeplyOverlapping(before), deepAfter: deeplyOverlapping(after) };
}
