// The game that both engines show: 10,000 zombies stream round walls towards a hero, who walks to the pointer.

import { Clock, DrawList, ResultBuffer, World, frameOf, shapeCircle, shapeRing } from "throng2d";
import { FRAMES, SHEET_SIZE } from "./sheet.js";

export const [WIDTH, HEIGHT] = [960, 600];
const [PLAYER, ENEMIES] = [1, 2];
const [HORDE, TILE, TILES, BOLT] = [10_000, 32, 96, 1];
const MIDDLE = { x: (TILE * TILES) / 2, y: (TILE * TILES) / 2 };
const SOLID = new Uint8Array(TILES ** 2).map((_, at) => Number(at % 12 < 3 && Math.floor(at / TILES) % 8 === 3));
const WALLS = [...SOLID.keys()].filter((at) => SOLID[at]);

/** @type {import("throng2d").ColumnsInput<import("throng2d").InstanceInput>} */
const WALL_QUADS = {
  position: new Float32Array(WALLS.flatMap((at) => [at % TILES, Math.floor(at / TILES)])).map((n) => (n + 0.5) * TILE),
  size: [TILE, TILE],
  source: FRAMES.wall[0],
  tint: [255, 255, 255],
};

/** Await `init()` first. */
export class Game {
  world = new World({ seed: 1 });
  clock = new Clock();
  list = new DrawList({ joinLayers: true });
  kills = 0;
  #results = new ResultBuffer();

  constructor() {
    const { world, list } = this;
    world.setWalls({ columns: TILES, rows: TILES, tileSize: TILE, solid: SOLID });
    const hero = world.addKind({ radius: 8, mass: 50, speed: 130, layers: PLAYER, slowsWhenBlocked: false });
    this.player = world.spawn(hero, MIDDLE);
    const damage = { amount: 6, effects: [{ kind: /** @type {const} */ ("knockback"), strength: 10, seconds: 0.15 }] };
    const aim = { shape: shapeCircle([0, 0], 400), layers: ENEMIES };
    const projectile = { speed: 450, lifetime: 1, pierce: 4, sprite: BOLT, damage };
    world.arm(this.player, world.addWeapon({ cooldown: 0.1, shots: 7, spread: 0.2, aim, projectile }));

    const route = world.addField([this.player]);
    this.zombie = world.addKind({ radius: 5, speed: 36, layers: ENEMIES, steering: { mode: "field", route } });
    world.setVitals(this.zombie, { health: 10 });
    world.spawnIn(this.zombie, HORDE, shapeRing(MIDDLE, 160, 760));

    /** @param {keyof typeof FRAMES} name @param {import("throng2d").Look} more */
    const look = (name, more) => {
      const frames = FRAMES[name].map((texels) => frameOf(0, ...texels));
      return list.addLook({ clips: [{ frames, framesPerSecond: 5 }], layer: 1, facing: "right", scale: 1.5, ...more });
    };
    list.setKind(hero, look("hero", { scale: 3 }));
    list.setKind(this.zombie, look("zombie", {}));
    list.setSprite(BOLT, look("bolt", { layer: 2, facing: "turn", blend: "add", scale: 2 }));
  }

  /**
   * Runs the steps that are due, and finishes the draw list.
   * @param {number} seconds Since the last frame.
   * @param {{ x: number, y: number } | undefined} pointer On screen, while it is pressed.
   * @returns The world point in the middle of the screen.
   */
  frame(seconds, pointer) {
    const { world, list, clock, player } = this;
    world.steer(player, pointer ? { mode: "seek", target: list.toWorld(pointer) } : "idle");
    for (let steps = clock.advance(seconds); steps > 0; steps--) {
      world.step();
      list.observe(world);
      this.kills += world.deathsInto(this.#results).length;
    }
    const { position: to, previousPosition: from } = /** @type {import("throng2d").Agent} */ (world.agent(player));
    const missing = HORDE - world.count({ kind: this.zombie });
    if (missing >= 100) world.spawnIn(this.zombie, missing, shapeRing(to, 600, 800));

    const { fraction } = clock.info();
    const center = { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
    list.begin({ center, viewport: [WIDTH, HEIGHT] }, fraction);
    list.addInstances(0, 0, [0, 0], WALL_QUADS);
    list.addWorld(world);
    list.finish();
    return center;
  }

  /** Four vertices of 20 bytes for each quad: x, y, u and v as floats, then red, green, blue and alpha. */
  vertices() {
    return this.list.verticesBytes(this.#results, [{ texture: 0, ...SHEET_SIZE }], [255, 60, 60]);
  }

  get caption() {
    return `${this.world.count({ kind: this.zombie })} zombies, ${this.kills} kills. Press to walk.`;
  }
}
