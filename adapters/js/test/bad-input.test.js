import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, World, shapeCircle } from "throng2d";
import { crowd, drawList, refuses } from "./kit.js";

const { world, kind, agents } = crowd(3);
const list = drawList();
const position = new Float32Array(4);

const CASES = [
  [() => world.addKind({ raduis: 1 }), /^World.addKind: kind.raduis is no field of Kind, which has .*radius/],
  [() => world.addKind({ radius: "6" }), /kind.radius is "6", but must be a number/],
  [() => world.addKind({ radius: undefined }), /kind.radius is undefined/],
  [() => world.addKind({ speed: NaN }), /kind.speed is NaN/, "badNumber"],
  [() => world.addKind({ speed: 1e39 }), /kind.speed is 1e\+39/],
  [() => world.addKind({ radius: -2 }), /radius.* -2/, "badNumber"],
  [() => world.addKind({ stopsAtWalls: 1 }), /stopsAtWalls is 1, but must be true or false/],
  [() => world.addKind({ steering: "sek" }), /kind.steering.mode is "sek", but must be one of "idle", "seek"/],
  [() => world.addKind({ steering: "toString" }), /"toString"/, "badEnum"],
  [() => world.addKind({ name: "a\0b" }), /kind.name is "a\\u0000b"/],
  [() => world.addKind(), /kind is undefined/],
  [() => world.addWeapon({ strike: { effects: [{}, { damageType: 256 }] } }), /strike.effects\[1\].damageType is 256/],
  [() => world.spawn(1.5, [0, 0]), /kind is 1.5, but must be a whole number/],
  [() => world.spawn(99, [0, 0]), /kind.* 99/, "unknown"],
  [() => world.spawn(kind, [1]), /position is \[1\], but must be \[x, y\] or \{x, y\}/],
  [() => world.spawn(kind, { x: 1 }), /position.y is undefined/],
  [() => world.spawn(kind, 1, 2), /too many arguments for \(kind, position\)/],
  [() => world.spawnIn(kind, -1, shapeCircle([0, 0], 9)), /agents is -1/],
  [() => world.spawnIn(kind, 2 ** 31, shapeCircle([0, 0], 9)), /2147483648/, "tooLarge"],
  [() => world.spawnMany(kind, new Float64Array(2)), /positions is Float64Array\(2\), but must be a Float32Array/],
  [() => world.spawnMany(kind, new Float32Array(3)), /Float32Array\(3\)/, "wrongLength"],
  [() => world.spawnMany(kind, Float32Array.of(0, 0, 0, NaN)), /positions\[3\] is NaN/],
  [() => world.position(7), /agent is 7, but must be a handle/],
  [() => world.position(-1n), /agent is -1n/],
  [() => world.position(agents[0] ^ (1n << 60n)), /never gave out/, "foreignHandle"],
  [() => world.setUserData("all", 2 ** 53), /data is 9007199254740992/],
  [() => world.despawn(), /agents is undefined/],
  [() => world.despawn(kind), /agents is 0/],
  [() => world.despawn({ agent: undefined }), /agents.agent is undefined/],
  [() => world.despawn({ kind: undefined }), /agents.kind is undefined/],
  [() => world.despawn(new Set(agents)), /agents is Set/],
  [() => world.hitsInto([]), /buffer is \[\], but must be a ResultBuffer/],
  [() => world.setThreads(2), /threads is 2, but WebAssembly has only 1/],
  [() => list.observe(new Clock()), /world is Clock, but must be a World/, "wrongObject"],
  [() => list.addAll({ position, look: new Uint32Array(3) }), /sprites.look is Uint32Array\(3\).* 2 items/],
  [() => list.addAll({ position, length: 3 }), /sprites.position is Float32Array\(4\).* 3 items/],
  [() => list.addAll({ positon: position }), /sprites.positon is no field/],
  [() => list.addAll({ position: [0, 0] }), /sprites is \{position: \[0, 0\]\}, but must be a list/],
  [() => new World({ stepSeconds: 0 }), /^new World: .* 0/, "badNumber"],
  [() => World.load(Uint8Array.of(1, 2, 3)), /^World.load: /, "badSave"],
  [() => shapeCircle([0, 0]), /^shapeCircle: radius is undefined/],
];

for (const [work, message, status] of CASES) {
  test(`${work} is refused, and changes nothing`, () => {
    const hash = world.hash();
    refuses(work, message, status);
    assert.equal(world.hash(), hash);
  });
}

test("a freed object refuses calls, and may be freed again", () => {
  const freed = new World();
  freed.free();
  freed.free();
  refuses(() => freed.step(), /World.step: world is a World that has been freed/);
  refuses(() => list.addWorld(freed), /has been freed/);
});

test("an object that an argument frees is not used", () => {
  const doomed = new World();
  const definition = {
    get radius() {
      doomed.free();
      return 1;
    },
  };
  refuses(() => doomed.addKind(definition), /has been freed/);
});
