# shellcheck shell=bash
# GGRS's sync test, two processes on a bad line, and a window against a peer. The test stage has built them.
need_display
on_display cargo test --workspace --test rollback -- --include-ignored --nocapture
