import assert from "node:assert/strict";
import { test } from "node:test";
import { ResultBuffer, Visibility, World, shapeCircle, shapeRect } from "throng2d";
import { refuses } from "./kit.js";

function town() {
  const world = new World();
  world.setWalls({ columns: 20, rows: 20, tileSize: 10 });
  return world;
}

test("a squad is ordered round an obstacle", () => {
  const world = town();
  const fence = world.addObstacle({ corners: [[95, 0], [105, 0], [105, 150], [95, 150]] });
  const squad = world.spawnIn(world.addKind({ radius: 4, speed: 120 }), 4, shapeRect([20, 20], [50, 50]));
  assert.ok(world.findPath(squad[0], [170, 30]).some((value, at) => at % 2 === 1 && value > 150));
  assert.equal(world.castWalls([30, 30], [170, 30], 0).obstacle, fence);

  const order = world.order(squad, { action: "attackMove", point: [170, 30] });
  assert.equal(world.orderOf(squad[0]), order);
  for (let step = 0; step < 600 && world.finishedOrders().length === 0; step++) world.step();
  assert.deepEqual(world.finishedOrders(), [{ order, agents: 4 }]);
  assert.deepEqual([...world.finishedOrdersInto(new ResultBuffer()).agents], [4]);
  assert.equal(world.count(shapeCircle([170, 30], 20)), 4);
  assert.equal(world.orderOf(squad[0]), undefined);

  world.despawn(squad[3]);
  refuses(() => world.order(squad, { action: "follow", target: squad[3] }), /stale/, "staleHandle");
});

test("a structure is a wall that sees, until it falls", () => {
  const world = town();
  const kind = world.addKind({ sight: 40 });
  world.setVitals(kind, { health: 50 });
  const tower = world.build(kind, 4, 5, 2, 3);
  assert.deepEqual(world.footprint(tower), { column: 4, row: 5, columns: 2, rows: 3 });
  assert.equal(world.isSolid([55, 75]), true);

  const fog = world.addFog(1);
  const tiles = world.fogTiles(fog);
  assert.deepEqual([tiles.length, tiles[6 * 20 + 7], tiles[399]], [400, Visibility.visible, Visibility.unseen]);
  world.damage(tower, 50);
  world.step();
  assert.deepEqual([world.isSolid([55, 75]), world.fogAt(fog, [75, 65])], [false, "explored"]);
});
