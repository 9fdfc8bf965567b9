// The game in Phaser 4. The crowd is one game object, which hands its quads to Phaser's own batcher.

import Phaser from "phaser";
import { init } from "throng2d";
import { Game, HEIGHT, WIDTH } from "./game.js";
import { paintSheet } from "./sheet.js";

const { NORMAL, ADD, MULTIPLY } = Phaser.BlendModes;
const BLENDS = { alpha: NORMAL, add: ADD, multiply: MULTIPLY };
/** Phaser's corners are top left, bottom left, bottom right, top right. These are their places in Throng's 20 words. */
const CORNERS = [0, 15, 10, 5];
const OPTIONS = { multiTexturing: true, lighting: null, smoothPixelArt: false };
const [quad, tints, uvs] = [new Float32Array(8), new Uint32Array(8), { u0: 0.5, v0: 0.5, u1: 0.5, v1: 0.5 }];

class Crowd extends Phaser.GameObjects.Image {
  /** @type {Uint8Array} */
  vertices = new Uint8Array();
  /** @type {import("throng2d").Batch[]} */
  batches = [];

  /** @param {any} renderer @param {Crowd} crowd @param {any} base The drawing context. @param {any} parent */
  renderWebGL(renderer, crowd, base, parent) {
    const { vertices, batches, frame } = crowd;
    const batcher = renderer.renderNodes.getNode("BatchHandlerQuad");
    const { a, b, c, d, e, f } = Phaser.GameObjects.GetCalcMatrix(crowd, base.camera, parent, !base.useCanvas).calc;
    const floats = new Float32Array(vertices.buffer, 0, vertices.length / 4);
    for (const { first, count, blend } of batches) {
      const context = base.getClone();
      context.setBlendMode(BLENDS[blend]);
      context.use();
      for (let at = 20 * first; at < 20 * (first + count); at += 20) {
        for (let corner = 0; corner < 4; corner++) {
          const x = floats[at + CORNERS[corner]];
          const y = floats[at + CORNERS[corner] + 1];
          quad[2 * corner] = a * x + c * y + e;
          quad[2 * corner + 1] = b * x + d * y + f;
        }
        // Phaser's v runs up, and its tints are ARGB. Two corners cannot tell of a diagonal flip.
        uvs.u0 = floats[at + 2];
        uvs.v0 = 1 - floats[at + 3];
        uvs.u1 = floats[at + 12];
        uvs.v1 = 1 - floats[at + 13];
        const rgba = 4 * (at + 4);
        tints[0] = (vertices[rgba + 3] << 24) | (vertices[rgba] << 16) | (vertices[rgba + 1] << 8) | vertices[rgba + 2];
        tints[1] = tints[2] = tints[3] = tints[0];
        batcher.batchQuad(context, frame.source.glTexture, quad, uvs, tints, OPTIONS);
      }
      context.release();
    }
  }
}

await init();
const game = new Game();

class Horde extends Phaser.Scene {
  create() {
    this.textures.addCanvas("sheet", paintSheet());
    const crowd = this.add.existing(new Crowd(this, 0, 0, "sheet"));
    const caption = this.add.text(8, 8, "", { backgroundColor: "#000" }).setScrollFactor(0);
    this.events.on("update", () => {
      const pointer = this.input.activePointer;
      const center = game.frame(this.game.loop.rawDelta / 1000, pointer.isDown ? pointer : undefined);
      this.cameras.main.centerOn(center.x, center.y);
      [crowd.vertices, crowd.batches] = [game.vertices(), game.list.batches()];
      document.title = caption.setText(game.caption).text;
    });
  }
}

const look = { width: WIDTH, height: HEIGHT, backgroundColor: "#20242c", pixelArt: true, banner: false };
new Phaser.Game({ type: Phaser.WEBGL, scene: Horde, audio: { noAudio: true }, ...look });
