//! How a draw list sorts and buries.

use super::*;
use throng::draw::{Burying, DrawSettings, Sorting};

/// When a sprite counts as hidden by the opaque cores of those in front.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongBurying {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The edge of a cell, in world units. About an eighth of a common sprite's width suits.
    pub cell_size: f32,
    /// Layers over the middle of a sprite that hide its bar, from 1 to 15.
    pub bar_layers: u8,
    /// Layers over the whole of a sprite's core that hide it, with its shadow and bar, from 1 to 15.
    pub sprite_layers: u8,
}

definition!(ThrongBurying as Burying { cell_size, bar_layers, sprite_layers });

/// Fills a `ThrongBurying` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_burying_init(out: Out<ThrongBurying>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// How a list is sorted. It changes the speed and never the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongSorting {
    /// Insertion while few sprites change places, else radix.
    Auto = 0,
    /// Mends the last frame's order, unless that is hopelessly far off.
    Insertion = 1,
    /// Sorts from nothing, in two passes.
    Radix = 2,
}

choices!(ThrongSorting as Sorting { Auto, Insertion, Radix });

/// How a draw list works.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongDrawSettings {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// A step's motion longer than this along either axis, in world units, is a jump and is not interpolated.
    pub teleport_distance: f32,
    /// Drops sprites that are all but hidden. It is off by default, because it changes the picture a little.
    pub burying: In<ThrongBurying>,
    /// Which sort is used.
    pub sorting: Unchecked<ThrongSorting>,
    /// Shadows are drawn first in this layer.
    pub shadow_layer: u8,
    /// Bars are drawn last in this layer.
    pub bar_layer: u8,
    /// Lets a batch run on through several layers, so that only cuts and changes of state end it.
    pub join_layers: Flag,
}

definition!(ThrongDrawSettings as DrawSettings {
    teleport_distance, burying, sorting, shadow_layer, bar_layer, join_layers
});

/// Fills a `ThrongDrawSettings` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_settings_init(out: Out<ThrongDrawSettings>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}
