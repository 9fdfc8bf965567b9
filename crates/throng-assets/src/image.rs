//! Pixels, from a PNG or from the game.

use std::fmt;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::Source;
use crate::error::{Error, ErrorKind, Place};

pub(crate) const PNG_MAGIC: &[u8] = b"\x89PNG";
/// The most pixels along a side, which few graphics cards exceed.
pub(crate) const MAX_IMAGE_SIDE: u32 = 16_384;
/// 256 MiB once unpacked.
const MAX_PIXELS: u64 = 1 << 26;

/// An image of 8-bit sRGB red, green, blue and straight alpha, row by row from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    path: PathBuf,
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Reads a PNG from the disk.
    ///
    /// # Errors
    /// As [`load_from`](Self::load_from).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Source::disk(), path)
    }

    /// Reads a PNG of any colour type and depth from `source`.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, is no PNG, or has over 16,384 pixels a side or 2^26 in all.
    pub fn load_from(source: &Source, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = Place::file(path.as_ref());
        let bytes = source.bytes(file.path)?;
        let (decoder, size) = read_header(file, &bytes)?;
        let damaged = |error| damaged(file, &error);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let pixels = match reader.next_frame(&mut samples).map_err(damaged)?.color_type {
            png::ColorType::GrayscaleAlpha => {
                samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => samples.as_chunks().0.to_vec(),
        };
        Ok(Self { path: file.path.to_owned(), size, pixels })
    }

    /// An image that the game paints, from `pixel(x, y)`. `name` stands for a file name in errors.
    ///
    /// # Errors
    /// A side is 0 or over 16,384, or there are over 2^26 pixels.
    pub fn from_fn(
        name: impl AsRef<Path>,
        size: [u32; 2],
        mut pixel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, Error> {
        check_size(Place::file(name.as_ref()), size)?;
        let pixels = (0..size[0] * size[1]).map(|index| pixel(index % size[0], index / size[0])).collect();
        Ok(Self { path: name.as_ref().to_owned(), size, pixels })
    }

    /// The file that it came from, or the name that it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes a pixel, ready to upload.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// One pixel, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size[0] && y < self.size[1]).then(|| self.pixels[(y * self.size[0] + x) as usize])
    }

    /// The image as the contents of a PNG file.
    ///
    /// # Errors
    /// The encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.rgba()).and_then(|()| writer.finish()))
            .map_err(|error| Place::file(&self.path).invalid(format_args!("cannot be made a PNG: {error}")))?;
        Ok(bytes)
    }

    /// The size of a PNG, which is not unpacked.
    pub(crate) fn size_in(source: &Source, path: &Path) -> Result<[u32; 2], Error> {
        Ok(read_header(Place::file(path), &source.bytes(path)?)?.1)
    }

    pub(crate) fn blank(path: PathBuf, size: [u32; 2]) -> Self {
        Self { path, size, pixels: vec![[0; 4]; (size[0] * size[1]) as usize] }
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Image").field("path", &self.path).field("size", &self.size).finish_non_exhaustive()
    }
}

type Decoder<'a> = png::Decoder<Cursor<&'a [u8]>>;

fn read_header<'a>(file: Place, bytes: &'a [u8]) -> Result<(Decoder<'a>, [u32; 2]), Error> {
    if !bytes.starts_with(PNG_MAGIC) {
        return Err(file.error(ErrorKind::Unsupported, "this is not a PNG image; save it as one"));
    }
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let size = decoder.read_header_info().map_err(|error| damaged(file, &error))?.size().into();
    check_size(file, size)?;
    Ok((decoder, size))
}

fn damaged(file: Place, error: &png::DecodingError) -> Error {
    file.invalid(format_args!("the PNG is damaged: {error}"))
}

fn check_size(file: Place, [width, height]: [u32; 2]) -> Result<(), Error> {
    if width == 0 || height == 0 {
        return Err(file.invalid(format_args!("the image is {width} by {height} pixels, but must not be empty")));
    }
    if width.max(height) > MAX_IMAGE_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        let limit = format_args!("the limit is {MAX_IMAGE_SIDE} a side and {MAX_PIXELS} in all");
        return Err(file.too_large(format_args!("the image is {width} by {height} pixels, but {limit}")));
    }
    Ok(())
}
