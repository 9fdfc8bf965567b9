//! Compiles and runs the Rust snippets of the manual as doctests.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $module {}
    )*};
}

pages! {
    readme: "README.md",
    world: "docs/world.md",
    sleep: "docs/sleep.md",
    saves: "docs/saves.md",
    indexes: "docs/indexes.md",
    combat: "docs/combat.md",
    cookbook: "docs/cookbook.md",
    navigation: "docs/navigation.md",
    drawing: "docs/drawing.md",
    text_and_tiles: "docs/text-and-tiles.md",
    time: "docs/time.md",
    separation: "docs/separation.md",
    determinism: "docs/determinism.md",
}
