// What the tests share.

import assert from "node:assert/strict";
import { DrawList, ThrongError, World, frameOf, init, shapeRect } from "throng2d";

await init();

/** A world with so many idle agents, in a square of `side`. */
export function crowd(count, side = 1000) {
  const world = new World({ seed: 3 });
  const kind = world.addKind({ radius: 2 });
  return { world, kind, agents: world.spawnIn(kind, count, shapeRect([0, 0], [side, side])) };
}

/** A draw list in which look 0 is 4 by 6 texels, and is that of kind 0. */
export function drawList() {
  const list = new DrawList();
  list.setKind(0, list.addLook({ clips: [{ frames: [frameOf(0, 8, 2, 4, 6)] }] }));
  return list;
}

export function refuses(work, message, status) {
  assert.throws(work, (error) => {
    assert.ok(error instanceof ThrongError, error);
    assert.match(error.message, message);
    if (status) assert.equal(error.status, status);
    return true;
  });
}
