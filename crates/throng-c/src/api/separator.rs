use super::*;
use crate::threads::Threads;
use std::ops::Range;
use throng::crowd::{Crowd, Separator};

/// Finds the pushes that part overlapping discs in the game's own arrays, with no world.
pub struct ThrongSeparator {
    separator: Separator,
    threads: Threads,
}

impl Opaque for ThrongSeparator {
    const NAME: &str = "separator";
}

/// What more the game knows of its discs. Each list is empty, or has an item for every disc.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongCrowd {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Each overlap is shared by mass, and `INFINITY` is immovable. By default all are equal.
    pub masses: In<f32>,
    /// The length of `masses`.
    pub mass_count: usize,
    /// The layers that each is on. By default the first.
    pub layers: In<ThrongLayers>,
    /// The length of `layers`.
    pub layer_count: usize,
    /// The layers that each is pushed by. By default those that it is on.
    pub collides: In<ThrongLayers>,
    /// The length of `collides`.
    pub collide_count: usize,
    /// The game's count of steps, which varies the neighbours that are sampled in a heap.
    pub step: u64,
}

defaults!(
    ThrongCrowd,
    ThrongCrowd {
        size: size_of::<ThrongCrowd>() as u32,
        masses: In::NULL,
        mass_count: 0,
        layers: In::NULL,
        layer_count: 0,
        collides: In::NULL,
        collide_count: 0,
        step: 0,
    }
);

/// Fills a `ThrongCrowd` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_crowd_init(out: Out<ThrongCrowd>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Makes a separator that works on one thread. `message` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_separator_new(out: Out<Object<ThrongSeparator>>, message: Out<ThrongMessage>) -> ThrongStatus {
    create(out, message, || Ok(ThrongSeparator { separator: Separator::default(), threads: Threads::new(1)? }))
}

/// Frees a separator. Null is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn throng_separator_free(separator: Object<ThrongSeparator>) -> ThrongStatus {
    separator.free()
}

/// Has it work on so many threads, the caller's included; 0 is one for each core. It changes no result.
#[unsafe(no_mangle)]
pub extern "C" fn throng_separator_set_threads(separator: Object<ThrongSeparator>, threads: u32) -> ThrongStatus {
    separator.call(|it| Ok(Threads::new(threads as usize).map(|pool| it.threads = pool)?))
}

fn addresses<T>(list: &[T]) -> Range<usize> {
    list.as_ptr().addr()..list.as_ptr().addr() + size_of_val(list)
}

/// Gives each disc the sum, over every disc that overlaps it, of its share of the overlap, pointing away from that
/// disc. `crowd` may be null. `out` may be neither null nor one of the inputs.
#[unsafe(no_mangle)]
pub extern "C" fn throng_separator_pushes(
    separator: Object<ThrongSeparator>,
    positions: In<ThrongPoint>,
    position_count: usize,
    radii: In<f32>,
    radius_count: usize,
    crowd: In<ThrongCrowd>,
    mut out: Out<ThrongPoint>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    separator.call(|it| {
        let more = if crowd.is_null() { crate::pointer::Definition::defaults() } else { definition(crowd, "crowd")? };
        let (positions, radii) = (positions.twins("positions", position_count)?, radii.list("radii", radius_count)?);
        let masses = more.masses.list("ThrongCrowd.masses", more.mass_count)?;
        let layers = more.layers.twins("ThrongCrowd.layers", more.layer_count)?;
        let collides = more.collides.twins("ThrongCrowd.collides", more.collide_count)?;
        let mut crowd = Crowd::new(positions, radii).step(more.step);
        crowd = if masses.is_empty() { crowd } else { crowd.masses(masses) };
        crowd = if layers.is_empty() { crowd } else { crowd.layers(layers) };
        crowd = if collides.is_empty() { crowd } else { crowd.collides(collides) };

        Buffer::plain(out, capacity, count)?.check_room(position_count)?;
        let inputs =
            [addresses(positions), addresses(radii), addresses(masses), addresses(layers), addresses(collides)];
        it.separator.separate(crowd, &it.threads, out.twins(position_count, &inputs)?)?;
        count.offer(position_count);
        Ok(())
    })
}
