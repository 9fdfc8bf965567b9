//! Flow fields and crowds on the corpus's grid maps.

mod berlin;
mod published_lengths;

use std::path::PathBuf;

fn grid_maps() -> PathBuf {
    PathBuf::from(std::env::var_os("THRONG_CORPUS").expect("THRONG_CORPUS names the corpus folder")).join("grid-maps")
}
