//! Linux's gamepads, read from `/dev/input` with no library between. A desktop lets its user open those, and no keyboard.

use super::layout::{self, BTN_SOUTH};
use super::{Gamepads, Pad};
use std::collections::BTreeSet;
use std::ffi::c_ulong;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::DirEntryExt;
use std::time::Duration;

const FOLDER: &str = "/dev/input";
/// How often to look for one that has been plugged in.
const SCAN: Duration = Duration::from_secs(2);

// The numbers of the requests in linux/input.h. The last takes an axis's code added to it.
const GET_ID: u32 = 0x02;
const GET_KEYS_DOWN: u32 = 0x18;
const GET_KEYS: u32 = 0x21;
const GET_AXES: u32 = 0x23;
const GET_AXIS: u32 = 0x40;

/// A bit for each key or axis.
type Bits = [c_ulong; libc::KEY_CNT / c_ulong::BITS as usize];

pub(super) fn watch(gamepads: &Gamepads) {
    // By inode, since a new device may take the name of an old one.
    let (mut opened, mut ids) = (BTreeSet::new(), 0..);
    loop {
        let entries = std::fs::read_dir(FOLDER).into_iter().flatten().flatten();
        let entries: Vec<_> =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("event")).collect();
        opened.retain(|&inode| entries.iter().any(|entry| entry.ino() == inode));
        for entry in entries {
            // One that cannot be opened is tried again, as the right to it may come a moment after the device.
            let Some(Ok(file)) = (!opened.contains(&entry.ino())).then(|| File::open(entry.path())) else { continue };
            opened.insert(entry.ino());
            if let Some((device, id)) = Device::new(file).zip(ids.next()) {
                let gamepads = gamepads.clone();
                _ = std::thread::Builder::new().name("gamepad".into()).spawn(move || device.follow(id, &gamepads));
            }
        }
        std::thread::sleep(SCAN);
    }
}

struct Device {
    file: File,
    vendor: u16,
    axes: Bits,
}

impl Device {
    /// `None` unless it is a gamepad.
    fn new(file: File) -> Option<Self> {
        has(&ask(&file, GET_KEYS)?, BTN_SOUTH).then_some(())?;
        let [_bus, vendor, _product, _version] = ask(&file, GET_ID)?;
        Some(Self { vendor, axes: ask(&file, GET_AXES)?, file })
    }

    /// Reports it until it is unplugged. Events only wake the thread: the state is asked for, so none can be missed.
    fn follow(mut self, id: usize, gamepads: &Gamepads) {
        let mut events = [0; 64 * size_of::<libc::input_event>()];
        while let Some(pad) = self.read() {
            gamepads.report(id, Some(pad));
            match self.file.read(&mut events) {
                Ok(1..) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        gamepads.report(id, None);
    }

    fn read(&self) -> Option<Pad> {
        let keys = ask(&self.file, GET_KEYS_DOWN)?;
        let axis = |code: usize| {
            has(&self.axes, code).then_some(())?;
            let [value, least, most, ..] = ask::<i32, 6>(&self.file, GET_AXIS + code as u32)?.map(|part| part as f32);
            (least < most).then(|| 2.0 * (value - least) / (most - least) - 1.0)
        };
        Some(layout::read(self.vendor, |code| has(&keys, code), axis))
    }
}

fn has(bits: &Bits, code: usize) -> bool {
    bits[code / c_ulong::BITS as usize] >> (code % c_ulong::BITS as usize) & 1 == 1
}

/// Makes a request whose answer is `N` integers.
fn ask<Integer: Copy + Default + Into<i128>, const N: usize>(file: &File, request: u32) -> Option<[Integer; N]> {
    let mut answer = [Integer::default(); N];
    // SAFETY: the request holds the answer's size, beyond which the kernel does not write, and any bits are an integer.
    let status =
        unsafe { libc::ioctl(file.as_raw_fd(), libc::_IOR::<[Integer; N]>(b'E'.into(), request), &raw mut answer) };
    (status >= 0).then_some(answer)
}
