# shellcheck shell=bash
# rustfmt on every workspace, shellcheck on these scripts, and the size and type of each file.
need_component fmt rustfmt
while read -r manifest; do
  cargo fmt --all --check --manifest-path "$manifest"
done < <(grep -rlx --include Cargo.toml --exclude-dir target '\[workspace\]' .)

need_program shellcheck shellcheck
shellcheck --external-sources --source-path .ci .ci/run .ci/*.sh .ci/*/*.sh release/*.sh

# No build product or dump gets in.
while IFS= read -r -d '' file; do
  [[ -f $file ]] || continue
  (($(wc -c <"$file") <= 2000000)) || fail "$file is over 2 MB"
  # An ELF file whose type, at byte 16, is 4.
  [[ $(od -An -v -tx1 -N18 "$file" | tr -d ' \n') != 7f454c46*0400 ]] || fail "$file is a core dump"
done < <(git ls-files -z)
