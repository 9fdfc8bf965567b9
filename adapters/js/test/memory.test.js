import assert from "node:assert/strict";
import { Session } from "node:inspector/promises";
import { mock, test } from "node:test";
import { setImmediate } from "node:timers/promises";

// The module's memory is private, so it is caught as it is made.
const spy = mock.method(WebAssembly, "instantiate");
const { crowd, drawList, refuses } = await import("./kit.js");
const { ResultBuffer, World, init, shapeCircle } = await import("throng2d");
const { memory } = (await spy.mock.calls[0].result).exports;

test("no result changes when memory grows, or when its world does", () => {
  const [{ world, kind }, list] = [crowd(1000), drawList()];
  list.begin({ center: [500, 500], viewport: [1100, 1100] }, 1);
  list.addWorld(world);
  list.finish();
  const held = [world.positions("all"), world.columnX(), world.columnXInto(new ResultBuffer()), world.save()];
  held.push(list.instancesBytes(new ResultBuffer()), world.readInto(new ResultBuffer(), "all").position);
  const [copies, before] = [held.map((array) => array.slice()), memory.buffer];

  world.spawnIn(kind, 200_000, shapeCircle([0, 0], 5000));
  world.step();
  assert.equal(before.byteLength, 0, "memory has grown, which empties every view of it");
  assert.equal(world.positions("all").length, 2 * 201_000);
  world.free();
  assert.ok(held.every((array) => array.length >= 1000));
  assert.deepEqual(held, copies);
});

test("a buffer is reused, and what it has outgrown keeps its values", () => {
  const [{ world, agents }, buffer] = [crowd(1000), new ResultBuffer()];
  const few = world.selectInto(buffer, agents.subarray(5, 7));
  const all = world.selectInto(buffer, "all");
  assert.deepEqual([few, all], [agents.slice(5, 7), agents]);
  assert.equal(world.selectInto(buffer, "all").buffer, all.buffer);
});

test("memory may grow while arguments are being written", () => {
  const { world, kind } = crowd(0);
  const growing = {
    x: 3,
    get y() {
      memory.grow(1);
      return 4;
    },
  };
  const agents = world.spawnMany(kind, [[1, 2], growing, [5, 6]]);
  assert.deepEqual(world.positions(agents), Float32Array.of(1, 2, 3, 4, 5, 6));
});

test("the collector frees what the game forgets", async () => {
  const forget = async () => {
    new World().reserve(200_000);
    await setImmediate();
    globalThis.gc();
    await setImmediate();
  };
  for (let round = 0; round < 5; round++) await forget();
  const before = memory.buffer.byteLength;
  for (let round = 0; round < 40; round++) await forget();
  assert.ok(memory.buffer.byteLength < 1.5 * before, `${before} bytes grew to ${memory.buffer.byteLength}`);
});

/** Bytes that a warm frame allocates: on the JavaScript heap, in array buffers, and in wasm memory. */
async function garbage(count, readMore = () => {}) {
  const side = 8 * Math.sqrt(count);
  const [{ world, agents }, list] = [crowd(count, side), drawList()];
  const buffers = Array.from({ length: 5 }, () => new ResultBuffer());
  const [velocities, held] = [new Float32Array(2 * count).fill(0.5), new Set()];
  const frame = () => {
    world.setVelocities(agents, velocities);
    world.step();
    list.begin({ center: [side / 2, side / 2], viewport: [2 * side, 2 * side] }, 1);
    list.addWorld(world);
    const { position } = world.readInto(buffers[0], agents);
    list.addAll({ position, scale: 0.5 });
    list.finish();
    const vertices = list.verticesBytes(buffers[1], [[0, 16, 8]], [255, 255, 255]);
    assert.equal(vertices.length, 2 * count * 80);
    const others = [list.instancesInto(buffers[2]).tint, world.columnXInto(buffers[3])];
    for (const array of [position, vertices, ...others, world.positionsInto(buffers[4], "all")]) held.add(array.buffer);
    readMore(world);
  };
  const FRAMES = 20;
  for (let warm = 0; warm < 2 * FRAMES; warm++) frame();

  const [session, wasmBytes] = [new Session(), memory.buffer.byteLength];
  session.connect();
  const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.post("HeapProfiler.startSampling", { samplingInterval: 256, ...collected });
  for (let timed = 0; timed < FRAMES; timed++) frame();
  const { profile } = await session.post("HeapProfiler.stopSampling");
  session.disconnect();
  assert.deepEqual([held.size, memory.buffer.byteLength], [buffers.length, wasmBytes], "no buffer is new or larger");
  const total = (node) => node.children.reduce((sum, child) => sum + total(child), node.selfSize);
  return Math.round(total(profile.head) / FRAMES);
}

test("a warm frame makes no garbage that grows with the crowd", async (context) => {
  const [small, large] = [await garbage(500), await garbage(20_000)];
  context.diagnostic(`a frame allocates ${small} bytes with 500 agents, and ${large} with 20,000`);
  assert.ok(large - small < 19_500 / 2, "that is over half a byte an agent");
  assert.ok((await garbage(500, (world) => world.read("all"))) > small + 500 * 100, "objects do show in the count");
});

test("a trap is an exception, after which init() starts afresh", async () => {
  const [worlds, save] = [[], crowd(10).world.save()];
  // The module may then grow no more, and so soon runs out.
  for (let pages = 2 ** 15; pages >= 1; pages /= 2) {
    if (memory.buffer.byteLength / 2 ** 16 + pages <= 2 ** 16) memory.grow(pages);
  }
  const exhaust = () => {
    for (;;) worlds[worlds.push(new World()) - 1].reserve(4_000_000);
  };
  refuses(exhaust, /stopped in throng_world_reserve: it ran out of memory.*init\(\)/, "panic");
  refuses(() => new World(), /stopped/, "panic");
  await init();
  refuses(() => worlds[0].step(), /world was lost when/, "panic");
  worlds[0].free();
  assert.equal(World.load(save).count("all"), 10);
});
