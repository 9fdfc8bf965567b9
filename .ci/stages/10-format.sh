# shellcheck shell=bash
# rustfmt on every workspace, and shellcheck on these scripts.
need_component fmt rustfmt
while read -r manifest; do
  cargo fmt --all --check --manifest-path "$manifest"
done < <(grep -rlx --include Cargo.toml --exclude-dir target '\[workspace\]' .)

need_program shellcheck shellcheck
shellcheck --external-sources --source-path .ci .ci/run .ci/*.sh .ci/*/*.sh
