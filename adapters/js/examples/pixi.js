// The game in PixiJS 8. Each batch is one mesh, whose vertex buffer is Throng's bytes as they come.

import { Application, Buffer, BufferUsage, Container, Geometry, Mesh, Shader, Text, Texture } from "pixi.js";
import { init } from "throng2d";
import { Game, HEIGHT, WIDTH } from "./game.js";
import { paintSheet } from "./sheet.js";

const [VERTEX_BYTES, QUAD_BYTES] = [20, 80];
const CORNERS = [0, 1, 2, 0, 2, 3];
const BLENDS = /** @type {const} */ ({ alpha: "normal", add: "add", multiply: "multiply" });

const vertex = `
  in vec2 aPosition; in vec2 aUV; in vec4 aColor; out vec2 vUV; out vec4 vColor;
  uniform mat3 uProjectionMatrix; uniform mat3 uWorldTransformMatrix; uniform mat3 uTransformMatrix;
  void main() {
    gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1)).xy, 0, 1);
    vUV = aUV;
    vColor = vec4(aColor.rgb * aColor.a, aColor.a);
  }`;
const fragment = `
  in vec2 vUV; in vec4 vColor; uniform sampler2D uSheet;
  void main() { gl_FragColor = texture2D(uSheet, vUV) * vColor; }`;

function makeMesh(/** @type {Shader} */ shader) {
  const usage = BufferUsage.VERTEX | BufferUsage.COPY_DST;
  const shared = { buffer: new Buffer({ data: new Uint8Array(), usage, shrinkToFit: false }), stride: VERTEX_BYTES };
  const geometry = new Geometry({
    attributes: {
      aPosition: { ...shared, format: "float32x2", offset: 0 },
      aUV: { ...shared, format: "float32x2", offset: 8 },
      aColor: { ...shared, format: "unorm8x4", offset: 16 },
    },
    indexBuffer: new Uint32Array(),
  });
  return new Mesh({ geometry, shader });
}

/** @param {Mesh<Geometry, Shader>} mesh @param {Uint8Array} vertices @param {import("throng2d").Batch} batch */
function fill(mesh, vertices, { first, count, blend }) {
  const { geometry } = mesh;
  geometry.getBuffer("aPosition").data = vertices.subarray(first * QUAD_BYTES, (first + count) * QUAD_BYTES);
  geometry.indexCount = 6 * count;
  if (geometry.indexBuffer.data.length < geometry.indexCount) {
    geometry.indexBuffer.data = new Uint32Array(12 * count).map((_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6]);
  }
  mesh.blendMode = BLENDS[blend];
}

const app = new Application();
await Promise.all([init(), app.init({ width: WIDTH, height: HEIGHT, background: "#20242c", preference: "webgl" })]);
document.body.append(app.canvas);

const game = new Game();
const sheet = Texture.from({ resource: paintSheet(), scaleMode: "nearest" });
const shader = Shader.from({ gl: { vertex, fragment }, resources: { uSheet: sheet.source } });
const crowd = app.stage.addChild(/** @type {Container<Mesh<Geometry, Shader>>} */ (new Container()));
const style = { fill: "#fff", stroke: { color: "#000", width: 6 }, fontFamily: "monospace", fontSize: 16 };
const caption = app.stage.addChild(new Text({ x: 8, y: 8, style }));

app.ticker.add(({ elapsedMS }) => {
  const { pointer } = app.renderer.events;
  const center = game.frame(elapsedMS / 1000, pointer.buttons ? pointer.global : undefined);
  crowd.position.set(WIDTH / 2 - center.x, HEIGHT / 2 - center.y);
  const [vertices, batches] = [game.vertices(), game.list.batches()];
  batches.forEach((batch, at) => fill(crowd.children[at] ?? crowd.addChild(makeMesh(shader)), vertices, batch));
  crowd.children.forEach((mesh, at) => (mesh.visible = at < batches.length));
  document.title = caption.text = game.caption;
});
