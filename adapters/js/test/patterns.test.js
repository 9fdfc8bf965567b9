import assert from "node:assert/strict";
import { test } from "node:test";
import { World, shapeCircle, shapeRect } from "throng2d";
import { refuses } from "./kit.js";

const [PLAYER, ENEMY] = [1, 2];

test("a ring of fans flies, grazes and is bombed", () => {
  const world = new World();
  const player = world.spawn(world.addKind({ radius: 4 }), [100, 10]);
  const boss = world.spawn(world.addKind({ layers: ENEMY }), [0, 0]);
  const fan = { shots: 3, spread: 0.5, projectile: { speed: 60, graze: 5 } };
  const pattern = { shots: 4, ring: true, toward: "fixed", parts: [fan] };
  world.arm(boss, world.addWeapon({ cooldown: 99, pointing: "facing", aim: { layers: PLAYER }, pattern }));
  for (let step = 0; step < 31; step++) world.step(); // They set off after the first.
  const flights = world.selectProjectiles({ owner: boss });
  assert.equal(flights.length, 12);
  flights.forEach(({ position: { x, y } }, place) => {
    const angle = (Math.floor(place / 3) * Math.PI) / 2 + ((place % 3) - 1) * 0.5;
    assert.ok(Math.hypot(x - 30 * Math.cos(angle), y - 30 * Math.sin(angle)) < 0.01, `${place} is at ${x}, ${y}`);
  });

  for (let step = 0; step < 100 && world.grazes().length === 0; step++) world.step();
  assert.deepEqual(world.grazes().map(({ agent, owner }) => [agent, owner]), [[player, boss]]);
  assert.equal(world.clearProjectiles({ layers: ENEMY }), 0);
  assert.equal(world.clearProjectiles({ layers: PLAYER, shape: shapeCircle([100, 0], 60) }), 3);
  assert.deepEqual([world.countProjectiles(), world.info().patternsCutShort], [9, 0]);
});

test("a cycle, a deep chain and a list that is shared over and over are refused", () => {
  const [world, shell] = [new World(), {}];
  let [chain, tree, deepest] = [{}, {}, {}];
  shell.bursts = [{ pattern: { projectile: shell } }];
  for (let level = 0; level < 100000; level++) chain = { parts: [chain] };
  for (let level = 0; level < 30; level++) tree = { parts: [tree, tree] };
  refuses(() => world.defineProjectile(shell), /projectile\.bursts\[0\]\.pattern.* holds itself/, "tooLarge");
  refuses(() => world.addWeapon({ pattern: chain }), /nests more than 32 deep/, "tooLarge");
  refuses(() => world.addWeapon({ pattern: tree }), /more than 1024 nested definitions/, "tooLarge");

  for (let level = 0; level < 8; level++) deepest = { bursts: [{ pattern: { projectile: deepest } }] };
  assert.equal(world.defineProjectile(deepest), 0);
});

test("a timeline plays its waves", () => {
  const world = new World();
  const kind = world.addKind({ speed: 0 });
  const gate = { layout: "gates", points: [[900, 40]] };
  const waves = [{ groups: [{ kind, count: 3 }] }, { after: "cleared", groups: [{ kind, count: 1 }], site: gate }];
  world.setScreens([{ extent: [200, 100] }]);
  const timeline = world.addTimeline({ waves });
  world.step();
  assert.deepEqual([world.waveSpawns().length, world.count(shapeRect([-100, -50], [100, 50]))], [3, 0]);
  assert.deepEqual([0, 1, 2].map((wave) => world.waveStatus(timeline, wave)?.stage), ["spawned", "waiting", undefined]);

  const spawns = [];
  for (let step = 0; step < 9 && world.finishedTimelines().length === 0; step++) {
    world.despawn("all");
    world.step();
    spawns.push(...world.waveSpawns().map(({ wave, position }) => [wave, position.x]));
  }
  assert.deepEqual([spawns, world.finishedTimelines()], [[[1, 900]], [{ timeline }]]);
});
