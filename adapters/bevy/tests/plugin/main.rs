//! The plugin in apps with no window. Those in `pixels` need a GPU, or llvmpipe, and run with `--ignored`.

mod bad_input;
mod drawing;
mod game;
mod lifecycle;
mod messages;
mod pixels;
mod queries;
mod states;
mod stepping;
mod transforms;
