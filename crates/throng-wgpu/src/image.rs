//! Pixels on their way to the GPU.

use crate::Error;
use wgpu::util::DeviceExt;

/// How a texture is read between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel, for pixel art.
    #[default]
    Nearest,
    /// A mix of the four nearest, for painted art. Nothing outside a sprite's own rectangle is read.
    Smooth,
}

/// Borrowed pixels: sRGB with straight alpha, four bytes each, row by row from the top.
#[derive(Clone, Copy, Debug)]
pub struct Image<'a> {
    name: &'a str,
    size: [u32; 2],
    rgba: &'a [u8],
}

impl<'a> Image<'a> {
    /// An image of `size`, as width and height. Messages call it `name`, so give its file if it has one.
    pub fn new(name: &'a str, size: [u32; 2], rgba: &'a [u8]) -> Self {
        Self { name, size, rgba }
    }

    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        check_size(device, self.name, self.size)?;
        let expected = u64::from(self.size[0]) * u64::from(self.size[1]) * 4;
        if self.rgba.len() as u64 != expected {
            return Err(Error::ImageBytes { name: self.name.to_owned(), len: self.rgba.len(), expected });
        }
        Ok(())
    }

    /// The image must have passed `check`.
    pub(crate) fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor = describe(self.name, self.size, wgpu::TextureFormat::Rgba8Unorm, usage);
        device
            .create_texture_with_data(queue, &descriptor, Default::default(), self.rgba)
            .create_view(&Default::default())
    }

    /// Uploads a palette with its columns sorted by their top colour, so that the shader can bisect them. Of two
    /// columns with one top colour, the left one is kept.
    pub(crate) fn upload_as_palette(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
        let (pixels, width) = (self.rgba.as_chunks::<4>().0, self.size[0] as usize);
        let mut columns: Vec<usize> = (0..width).collect();
        columns.sort_by_key(|&column| &pixels[column][..3]);
        columns.dedup_by_key(|column| &pixels[*column][..3]);
        let sorted: Vec<u8> = pixels.chunks(width).flat_map(|row| columns.iter().flat_map(|&at| row[at])).collect();
        Image::new(self.name, [columns.len() as u32, self.size[1]], &sorted).upload(device, queue)
    }
}

pub(crate) fn check_size(device: &wgpu::Device, name: &str, size: [u32; 2]) -> Result<(), Error> {
    let limit = device.limits().max_texture_dimension_2d;
    if size.iter().all(|side| (1..=limit).contains(side)) {
        Ok(())
    } else {
        Err(Error::ImageSize { name: name.to_owned(), size, limit })
    }
}

/// A plain 2D texture.
pub(crate) fn describe(
    name: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(name),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
