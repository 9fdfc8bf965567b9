//! What the JavaScript package needs beyond the C API, and what it gives in return.

use std::alloc::{self, Layout};
use throng::World;

/// Enough for every type of the ABI.
const ALIGNMENT: usize = 16;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// `performance.now`.
    safe fn milliseconds() -> f64;
    /// Takes a panic's message, in UTF-8. The module traps next, since it cannot unwind.
    safe fn panicked(text: *const u8, length: usize);
}

/// Gives the world's profiler the host's clock.
pub(crate) fn timed(mut world: World) -> World {
    world.profiler_mut().set_timer(|| (milliseconds() * 1e6) as u64);
    world
}

/// The host calls it once, before anything else.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        panicked(text.as_ptr(), text.len());
    }));
}

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), ALIGNMENT).ok()
}

/// Memory for arguments and results, or null if there is not so much.
#[unsafe(no_mangle)]
extern "C" fn allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    layout(bytes).map_or(std::ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) })
}

/// # Safety
/// `allocate` gave `memory` for so many bytes, and it is not used again.
#[unsafe(no_mangle)]
unsafe extern "C" fn deallocate(memory: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller's promise.
        unsafe { alloc::dealloc(memory, layout) }
    }
}
