import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as throng from "throng2d";
import { Clock, ResultBuffer, Separator, Snapshot, SourceKind, World, shapeCircle, slot } from "throng2d";
import { setting } from "./browser.js";
import { commonScene } from "./common-scene.js";
import { crowd, drawList } from "./kit.js";

const CAMERA = { center: [500, 500], viewport: [1100, 1100] };

test("the common scene gives Rust's hash", async () => {
  assert.equal(await commonScene(), setting("COMMON_HASH"));
});

test("a definition keeps the defaults that it leaves out", () => {
  const world = new World();
  const parent = world.addKind({ name: "bât", speed: 7.5, layers: 1 << 31, steering: "wander", stopsAtWalls: false });
  const copy = world.deriveKind(world.findKind("bât"));
  const { speed, mass, layers, stopsAtWalls, steering } = copy;
  assert.deepEqual([speed, mass, layers, stopsAtWalls, steering.mode], [7.5, 1, 2 ** 31, false, "wander"]);
  const child = world.spawn(world.addKind({ ...copy, mass: Infinity }), [1, 2]);
  assert.equal(world.agent(child).mass, Infinity);
  assert.equal(world.count({ kind: parent }), 1);
});

test("points and selections have short forms", () => {
  const { world, kind } = crowd(0);
  const engines = new (class Vector2 {
    x = 30;
    y = 0;
    type = 7;
  })();
  const agents = world.spawnMany(kind, [[10, 0], { x: 20, y: 0 }, engines, Float32Array.of(40, 0)]);
  const shape = shapeCircle([10, 0], 11);
  const selections = ["all", {}, agents[0], [], [agents[1]], agents, shape, { shape, scope: "outside" }];
  assert.deepEqual(selections.map((selection) => world.count(selection)), [4, 4, 1, 0, 1, 4, 2, 2]);
  assert.deepEqual([world.count({ progress: "idle" }), world.count({ progress: "going" })], [4, 0]);
  assert.deepEqual(world.positions(agents), Float32Array.of(10, 0, 20, 0, 30, 0, 40, 0));
  assert.deepEqual([...agents].map(slot), [0, 1, 2, 3]);
  for (const target of [[5, 6], { x: 5, y: 6 }]) {
    world.steer(agents[0], { mode: "seek", target });
    assert.deepEqual(world.agent(agents[0]).steering.target.point, { x: 5, y: 6 });
  }
});

test("all 64 bits of the game's data come back", () => {
  const { world, agents } = crowd(1);
  world.setUserData("all", 2n ** 64n - 1n);
  assert.equal(world.agent(agents[0]).userData, 2n ** 64n - 1n);
  assert.equal(world.info().agents, 1);
});

test("what is gone, missing or full is no error", () => {
  const world = new World({ maxAgents: 1 });
  const kind = world.addKind({});
  const agent = world.spawn(kind, [0, 0]);
  assert.deepEqual([world.spawn(kind, [0, 0]), world.spawnMany(kind, [[0, 0]]).length], [0n, 0]);
  assert.equal(world.moveTo(agent, [1, 1]), true);
  world.despawn(agent);
  const answers = [world.position(agent), world.nearest([0, 0], 9), world.moveTo(agent, [1, 1]), world.despawn(agent)];
  assert.deepEqual(answers, [undefined, undefined, false, 0]);
});

test("columns hold what the objects hold", () => {
  const { world, kind } = crowd(301);
  world.setVitals(kind, { health: 5 });
  const agents = world.spawnIn(kind, 37, shapeCircle([0, 0], 500));
  world.castArea(world.defineArea({ shape: shapeCircle([0, 0], 600), damage: 9 }), { from: [0, 0], data: 77 });
  world.step();
  const [hits, columns] = [world.hits(), world.hitsInto(new ResultBuffer())];
  assert.ok(hits.length >= agents.length);
  assert.equal(columns.length, hits.length);
  hits.forEach((hit, at) => {
    assert.deepEqual([columns.victim[at], columns.data[at], columns.damage[at]], [hit.victim, 77n, hit.damage]);
    assert.deepEqual([columns.fatal[at], columns.source.kind[at]], [Number(hit.fatal), SourceKind.area]);
    assert.deepEqual({ x: columns.position[2 * at], y: columns.position[2 * at + 1] }, hit.position);
  });
});

test("sprites as columns draw as sprites as objects", () => {
  const objects = [1, 2, 3, 4, 5].map((n) => ({ position: [9 * n, n], tint: [n, 0, 9], flips: n % 2, scale: 2 }));
  const position = Float32Array.from([...objects.flatMap((it) => it.position), 0, 0]);
  const tint = Uint8Array.from(objects.flatMap((it) => [...it.tint, 255]));
  const columns = { length: 5, position, tint, flips: Uint8Array.of(1, 0, 1, 0, 1), scale: 2 };
  const [expected, found] = [objects, columns].map((sprites) => {
    const list = drawList();
    list.begin(CAMERA, 1);
    list.addAll(sprites);
    list.finish();
    return list.instances();
  });
  assert.deepEqual(found.map(({ tint }) => tint.r), [1, 2, 3, 4, 5]);
  assert.deepEqual(found, expected);
});

test("a frame comes as packed bytes", () => {
  const [{ world, agents }, list] = [crowd(50), drawList()];
  list.begin(CAMERA, 1);
  list.addWorld(world);
  list.finish();
  const last = list.instances()[49].position;
  const quads = new DataView(list.instancesBytes(new ResultBuffer()).slice().buffer);
  assert.deepEqual([quads.byteLength, quads.getFloat32(49 * 40, true)], [40 * agents.length, last.x]);
  const bytes = list.verticesBytes(new ResultBuffer(), [{ texture: 0, width: 16, height: 8 }], [255, 255, 255]);
  assert.deepEqual(new Float32Array(bytes.buffer, 49 * 80, 4), Float32Array.of(last.x - 2, last.y - 3, 0.5, 0.25));
});

test("lent columns agree with the agents", () => {
  const { world } = crowd(100);
  const [x, y] = [world.columnX(), world.columnYInto(new ResultBuffer())];
  assert.equal(x.length, 100);
  world.columnHandles().forEach((agent, at) => assert.deepEqual(world.position(agent), { x: x[at], y: y[at] }));
  assert.deepEqual(new World().columnX(), new Float32Array());
});

test("a save and a snapshot bring a world back", () => {
  const [{ world }, snapshot] = [crowd(500, 50), new Snapshot()];
  const [hash, save] = [world.hash(), world.save()];
  world.snapshot(snapshot);
  world.step();
  assert.notEqual(world.hash(), hash);
  world.restore(snapshot);
  assert.deepEqual([world.hash(), World.load(save).hash()], [hash, hash]);
});

test("a save of the native library's loads and plays", () => {
  const world = World.load(readFileSync(setting("NATIVE_SAVE")));
  const { steps, agents } = world.info();
  world.step();
  assert.ok(agents > 0);
  assert.equal(world.info().steps, steps + 1);
});

test("the profiler has a clock", () => {
  const { world } = crowd(5000);
  world.step();
  assert.ok(world.info().lastStep > 0);
});

test("the clock, the separator and the free functions work", () => {
  assert.equal(new Clock({ stepSeconds: 0.01 }).advance(0.035), 3);
  const pushes = new Separator().pushes(Float32Array.of(0, 0, 1, 0), [1, 1]);
  assert.ok(pushes[0] < 0 && pushes[2] > 0);
  assert.ok(throng.simulationVersion() > 0);
  assert.notEqual(throng.statusesTag(0), throng.statusesTag(1));
});

test("a getter in an argument may call Throng", () => {
  const { world, kind, agents } = crowd(20_000);
  const busy = {
    x: 3,
    get y() {
      return world.read(agents).length;
    },
  };
  assert.deepEqual(world.positions(world.spawnMany(kind, [[1, 2], busy])), Float32Array.of(1, 2, 3, 20_000));
});
