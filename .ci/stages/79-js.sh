# shellcheck shell=bash
# The npm package: lints, then its tarball in a folder outside the project, in Node and in headless Chromium.
# Screenshots are left in target/js-checks.
need_program npm nodejs npm
[[ -n ${CHROMIUM:-} ]] || need_program chromium chromium
CHROMIUM=${CHROMIUM:-$(command -v chromium)}

# Features follow from the packages named, so where they are built already, naming them builds nothing.
packages=(--package throng) shared=()
if [[ -x $CARGO_TARGET_DIR/debug/throng ]]; then packages=(--workspace); fi
if [[ -f $CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/throng_web.wasm ]]; then shared=(--package throng-web); fi
cargo build "${packages[@]}" --example common_scene
COMMON_HASH=$("$CARGO_TARGET_DIR/debug/examples/common_scene")
[[ $COMMON_HASH =~ ^[0-9a-f]{16}$ ]] || fail "Rust printed '$COMMON_HASH', which is no hash"

root=$PWD package=$PWD/adapters/js checks=$CARGO_TARGET_DIR/js-checks
export CHROMIUM COMMON_HASH SCREENSHOTS=$checks NATIVE_SAVE=$root/crates/throng/tests/saves/version-2.busy.save
rm -rf "$checks"
cd "$package" || exit
npm ci --no-audit --no-fund --ignore-scripts --prefer-offline
npx eslint --max-warnings 0
npx tsc

# As the stage `web` builds, so that the two share the library. That also lints the C crate's wasm code.
need_rust_target wasm32-unknown-unknown 1.96.0
tarball=$(RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=--no-deps__CLIPPY_HACKERY__--deny=warnings \
  node pack.js --dev --out "$checks" -- "${shared[@]}")

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside" || exit
echo '{ "type": "module" }' >package.json
npm install --no-audit --no-fund --offline "$tarball"
ln -s "$package"/node_modules/{phaser,pixi.js,playwright-core,pngjs,vite} node_modules
cp -r "$package"/{examples,test} .

blocks "$root/docs/javascript.md" html 1 >index.html
blocks "$root/docs/javascript.md" js 1 >main.js
blocks "$root/docs/javascript.md" js 2 >game.js
blocks node_modules/throng2d/README.md js 1 >readme.js
cat - <(blocks "$root/docs/javascript.md" js 3) >orders.js <<'END'
import { World, init, shapeCircle } from "throng2d";
await init();
const world = new World();
world.setWalls({ columns: 64, rows: 64 });
const [soldier, tower] = [world.addKind({}), world.addKind({})];
END
cat - <(blocks "$root/docs/javascript.md" js 4) >patterns.js <<'END'
import { World, init } from "throng2d";
await init();
const world = new World();
const [boss, bat, player] = [world.addKind({}), world.addKind({}), world.spawn(world.addKind({}), [0, 0])];
END

tsc=("$package/node_modules/.bin/tsc" --strict --noEmit --target es2023 --checkJs)
"${tsc[@]}" --module nodenext test/types.ts readme.js game.js orders.js patterns.js
"${tsc[@]}" --module preserve test/types.ts
node readme.js | grep -xE 'the nearest of 10000 is [0-9]+ away'
node game.js | grep -xE '[1-9][0-9]+ kills'
node orders.js
node patterns.js | grep -x '0 grazes'
for tests in test/*.test.js; do node --expose-gc --test-reporter spec "$tests"; done
