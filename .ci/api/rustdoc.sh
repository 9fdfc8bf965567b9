#!/usr/bin/env bash
# Stands in for rustdoc under `cargo doc` or `cargo test --doc`, and writes the crate's JSON to $API_JSON instead.
# Setting RUSTC_BOOTSTRAP for cargo itself would make it build every dependency again.
set -euo pipefail
kept=()
while (($# > 0)); do
  case $1 in
    -o | --test-args | --test-run-directory) shift ;;
    --test | --emit=*) ;;
    *) kept+=("$1") ;;
  esac
  shift
done
RUSTC_BOOTSTRAP=1 exec rustdoc "${kept[@]}" -Z unstable-options --output-format json -o "$API_JSON"
