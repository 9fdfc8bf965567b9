//! Linux's default output, through which PipeWire and PulseAudio play too. libasound is loaded when it is first needed.

use super::desktop::{LINGER_SECONDS, Shared};
use libloading::Library;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

const RATE: u32 = 48_000;
const CHANNELS: usize = 2;
/// Frames mixed at a time.
const PERIOD: usize = 512;
const LATENCY_MICROSECONDS: c_uint = 50_000;

// From alsa/pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
/// The last is a `va_list`, which is passed as a pointer and never read here.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

struct Alsa {
    set_thread_error_handler: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| {
    // SAFETY: each type is that of the declaration in ALSA's headers, and the library is never unloaded.
    unsafe {
        let library = Library::new("libasound.so.2").ok()?;
        Some(Alsa {
            set_thread_error_handler: *library.get(b"snd_lib_error_set_local\0").ok()?,
            open: *library.get(b"snd_pcm_open\0").ok()?,
            set_params: *library.get(b"snd_pcm_set_params\0").ok()?,
            write: *library.get(b"snd_pcm_writei\0").ok()?,
            recover: *library.get(b"snd_pcm_recover\0").ok()?,
            close: *library.get(b"snd_pcm_close\0").ok()?,
            _library: library,
        })
    }
});

/// Without it, ALSA fills standard error on a machine that has no sound card.
extern "C" fn say_nothing(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

/// An open device.
struct Output(&'static Alsa, Pcm);

impl Output {
    fn open() -> Option<Self> {
        let (alsa, mut pcm) = (ALSA.as_ref()?, std::ptr::null_mut());
        // SAFETY: the name ends in a nul, and `pcm` is used only once it has been opened.
        unsafe {
            (alsa.set_thread_error_handler)(say_nothing);
            let is_open = (alsa.open)(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) >= 0;
            let output = is_open.then(|| Self(alsa, pcm))?;
            let channels = CHANNELS as c_uint;
            let set =
                (alsa.set_params)(pcm, FORMAT_S16, ACCESS_RW_INTERLEAVED, channels, RATE, 1, LATENCY_MICROSECONDS);
            (set >= 0).then_some(output)
        }
    }

    /// Waits until the device has room. `None` if it has gone.
    fn write(&mut self, mut samples: &[i16]) -> Option<()> {
        let Self(alsa, pcm) = *self;
        while !samples.is_empty() {
            // SAFETY: the device is open, and `samples` holds that many frames in its format.
            let written = unsafe { (alsa.write)(pcm, samples.as_ptr().cast(), (samples.len() / CHANNELS) as c_ulong) };
            match usize::try_from(written) {
                Ok(frames) => samples = samples.get(frames * CHANNELS..)?,
                // SAFETY: the device is open.
                Err(_) => (unsafe { (alsa.recover)(pcm, written as c_int, 1) } >= 0).then_some(())?,
            }
        }
        Some(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.0.close)(self.1) };
    }
}

/// `None` if there is no device, or it fails.
pub(super) fn play_until_silent(mixer: &Shared) -> Option<()> {
    let (mut output, mut frames) = (Output::open()?, [0.0; PERIOD * CHANNELS]);
    while mixer.lock().silent_seconds() < LINGER_SECONDS {
        mixer.lock().fill(&mut frames, CHANNELS, RATE);
        output.write(&frames.map(|sample| (sample * f32::from(i16::MAX)) as i16))?;
    }
    Some(())
}
