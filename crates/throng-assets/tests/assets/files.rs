//! The disk, and PNG files.

use std::fs;

use throng_assets::{ErrorKind, Image, Source, write_atomically};

use crate::assert_refused;
use crate::samples::lettered_sheet;

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    write_atomically(&path, "a long first save").unwrap();
    fs::hard_link(&path, folder.path().join("old")).unwrap();
    write_atomically(&path, "second").unwrap();
    assert_eq!(Source::disk().text(&path).unwrap(), "second");
    // The old contents were never written over, so a crash would have left them whole.
    assert_eq!(Source::disk().text(folder.path().join("old")).unwrap(), "a long first save");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_write_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, "new").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!((link.is_symlink(), fs::metadata(&file).unwrap().permissions().mode() & 0o777), (true, 0o640));

    fs::remove_file(&file).unwrap();
    write_atomically(&link, "first").unwrap();
    assert_eq!((link.is_symlink(), fs::read(&file).unwrap()), (true, b"first".to_vec()));
}

/// The test runs itself again under a limit on the size of files, at which the system kills it in mid-write.
#[cfg(target_os = "linux")]
#[test]
fn a_program_that_is_killed_while_it_writes_leaves_nothing_behind() {
    use std::os::unix::process::ExitStatusExt;

    if let Some(path) = std::env::var_os("THRONG_TEST_SAVE") {
        return write_atomically(path, vec![7; 1 << 20]).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "kept").unwrap();
    for name in ["old", "new"] {
        let writer = std::process::Command::new("sh")
            .args(["-c", "ulimit -c 0; ulimit -f 64; exec \"$0\" a_program_that_is_killed"])
            .arg(std::env::current_exe().unwrap())
            .env("THRONG_TEST_SAVE", folder.path().join(name))
            .output()
            .unwrap();
        assert!(writer.status.signal().is_some(), "{writer:?}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"kept");
    }
}

#[test]
fn failures_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(
        write_atomically(folder.path().join("no/save"), ""),
        ErrorKind::Missing,
        &["save: cannot be written"],
    );
    assert_refused(write_atomically(&folder, ""), ErrorKind::Io, &["cannot be written"]);
    assert_refused(Source::disk().bytes(folder.path().join("lost.png")), ErrorKind::Missing, &["lost.png"]);
    let latin = Source::memory([("old.tmx", b"one\ncaf\xe9")]);
    assert_refused(latin.text("./maps/../old.tmx"), ErrorKind::Invalid, &["old.tmx: line 2", "UTF-8"]);
}

fn read_png(bytes: &[u8]) -> Result<Image, throng_assets::Error> {
    Image::load_from(&Source::memory([("cave.png", bytes.to_vec())]), "cave.png")
}

#[test]
fn every_colour_type_becomes_rgba() {
    use png::{BitDepth::*, ColorType::*};
    let cases: [(_, _, &[u8], _); 6] = [
        (Grayscale, One, &[0x80], [255; 4]),
        (Grayscale, Sixteen, &[7, 9], [7, 7, 7, 255]),
        (GrayscaleAlpha, Eight, &[7, 9], [7, 7, 7, 9]),
        (Rgb, Eight, &[1, 2, 3], [1, 2, 3, 255]),
        (Rgba, Sixteen, &[1, 0, 2, 0, 3, 0, 4, 0], [1, 2, 3, 4]),
        (Indexed, Two, &[0], [5, 6, 7, 8]),
    ];
    for (color, depth, samples, expected) in cases {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            encoder.set_palette(&[5, 6, 7]);
            encoder.set_trns(&[8]);
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        assert_eq!(read_png(&bytes).unwrap().rgba(), expected, "{color:?} {depth:?}");
    }
}

#[test]
fn a_bad_image_is_refused_before_it_is_unpacked() {
    let sound = lettered_sheet().to_png().unwrap();
    assert_eq!(read_png(&sound).unwrap(), lettered_sheet());
    assert_refused(read_png(&sound[..50]), ErrorKind::Invalid, &["cave.png", "damaged"]);
    assert_refused(read_png(b"GIF89a"), ErrorKind::Unsupported, &["not a PNG"]);
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 60_000, 60_000).write_header().unwrap());
    assert_refused(read_png(&huge), ErrorKind::TooLarge, &["60000 by 60000"]);
}
