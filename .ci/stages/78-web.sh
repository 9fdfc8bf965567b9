# shellcheck shell=bash
# The page in headless Chromium, and its hashes against this machine's. Screenshots are left in target/web-checks.
cargo build --workspace --bin throng --example battle

need_program npm nodejs npm
[[ -n ${CHROMIUM:-} ]] || need_program chromium chromium
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
# games/web/tsconfig.json names this folder too.
checks=$PWD/target/web-checks
export CHROMIUM NATIVE=$CARGO_TARGET_DIR/debug PAGE=$checks/page PROBE=$checks/probe.wasm SCREENSHOTS=$checks

# No other stage sees this code, so it is linted as it is built. The rest is compiled just as it is natively.
need_rust_target wasm32-unknown-unknown 1.96.0
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=--no-deps__CLIPPY_HACKERY__--deny=warnings \
  cargo run --package throng-web --features pack -- "$PAGE" --dev --probe "$PROBE"

cd games/web || exit
npm ci --no-audit --no-fund --ignore-scripts --prefer-offline
npx eslint --max-warnings 0
npx tsc
node test/hashes.js
node --test-reporter spec test/page.js
node --test-reporter spec test/phone.js
THRONG_LEAVINGS=${THRONG_LEAVINGS:-3} node --test-reporter spec test/progress.js
