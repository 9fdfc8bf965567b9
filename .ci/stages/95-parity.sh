# shellcheck shell=bash
# Each binding has all that the library has, or says why not in api/parity. Earlier stages check the listings it reads.
cargo run --quiet --package throng-generate -- --parity
