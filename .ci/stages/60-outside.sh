# shellcheck shell=bash
# The tests that are ignored because they need the corpus, a GPU or a window. The test stage has built them.
need_corpus
need_display
on_display cargo test --workspace --tests --no-fail-fast -- --ignored
