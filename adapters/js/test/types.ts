// Compiled against the installed package, and never run.

import { DrawList, ResultBuffer, ThrongError, World, init, shapeCircle } from "throng2d";
import type { Hit, Kind } from "throng2d";

await init();
const world = new World({ seed: 1 });
const bat: Kind = { radius: 4, steering: { mode: "keepDistance", target: [0, 0], distance: 9 } };
const agents: BigUint64Array = world.spawnIn(world.addKind(bat), 10, shapeCircle({ x: 0, y: 0 }, 50));
export const hurt: number = world.damage(agents, 5) + world.count(shapeCircle([0, 0], 1)) + world.info().steps;
export const hits: Hit[] = world.hits();
export const damage: Float32Array = world.hitsInto(new ResultBuffer()).damage;
export const isFull = (error: ThrongError) => error.status === "full";
new DrawList().addAll({ position: world.positions("all"), look: 0, tint: [255, 0, 0] });
export const order: number = world.order(agents, { action: "attackMove", point: [9, 9], formation: "line" });
export const isDone = world.finishedOrders().some((finished) => finished.order === order);
world.addWeapon({ pattern: { parts: [{ projectile: { bursts: [{ on: "timer", pattern: { toward: "target" } }] } }] } });

// @ts-expect-error A misspelt key.
world.addKind({ raduis: 4 });
// @ts-expect-error A misspelt word.
world.steer("all", "sek");
// @ts-expect-error A handle is a bigint.
world.position(3);
// @ts-expect-error The agent may be gone.
world.position(agents[0]).x;
// @ts-expect-error Points are 32-bit.
world.spawnMany(0, new Float64Array(2));
