// The battle of crates/throng/examples/common_scene.rs.

import { World, init, shapeCircle, shapeRing } from "throng2d";

const [PLAYER, ENEMIES] = [1, 2];
const MIDDLE = { x: 768, y: 512 };

/** Plays it, and gives the hash that Rust prints. */
export async function commonScene() {
  await init();
  const world = new World({ seed: 7 });
  const solid = new Uint8Array(48 * 32).map((_, tile) => Number(tile % 8 === 4 && Math.floor(tile / 48) % 6 < 3));
  world.setWalls({ columns: 48, rows: 32, tileSize: 32, solid });

  const hero = world.addKind({ radius: 12, layers: PLAYER, steering: "host" });
  world.setVitals(hero, { health: 1000, invulnerability: 0.25 });
  const player = world.spawn(hero, MIDDLE);

  const chase = world.addField([player]);
  const zombie = world.addKind({ radius: 6, layers: ENEMIES, steering: { mode: "field", route: chase } });
  world.setVitals(zombie, { health: 10 });
  world.spawnIn(zombie, 2000, shapeRing(MIDDLE, 128, 480));

  world.addContact({ attackers: ENEMIES, victims: PLAYER, damage: 2 });
  const aim = { shape: shapeCircle([0, 0], 256), layers: ENEMIES };
  world.arm(player, world.addWeapon({ cooldown: 0.125, aim, projectile: { speed: 400, damage: 6, pierce: 2 } }));

  for (let step = 0; step < 300; step++) {
    world.moveTo(player, [768 + step * 0.25, 512]);
    world.step();
  }
  return world.hash().toString(16).padStart(16, "0");
}
