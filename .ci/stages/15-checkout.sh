# shellcheck shell=bash
# A checkout as Git for Windows makes it has the same files and bytes as any other, so it needs no build of its own.
if git ls-files --stage | grep ^120000; then fail "Git for Windows makes a text file of a symbolic link"; fi

names() { git -c core.quotePath=false ls-files; }
if names | grep -iE '[<>:"|?*\\]|[. ](/|$)|(^|/)(aux|con|nul|prn|com[0-9]|lpt[0-9])([./]|$)'; then
  fail "Windows refuses that name"
fi
if names | sort --ignore-case | uniq --ignore-case --repeated | grep ''; then
  fail "on Windows and macOS, names that differ only in case are one file"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git -c core.autocrlf=true -c core.symlinks=false checkout-index --all --prefix "$scratch/windows/"
git -c core.autocrlf=false -c core.eol=lf checkout-index --all --prefix "$scratch/linux/"
diff --recursive --brief "$scratch/linux" "$scratch/windows" || fail "a checkout on Windows has other bytes"
