//! Draws Throng's draw lists with wgpu: instanced, on the host's device and in the host's render pass.
//!
//! A [`Renderer`] holds the pipelines, textures and palettes, and a [`View`] holds one camera and what it sees.
//! Nothing here goes beyond WebGL2's limits.
//!
//! ```no_run
//! use throng::draw::{Camera, DrawList, Frame, Look, Sprite, TextureId};
//! use throng_wgpu::{Filter, Image, Offscreen, Renderer, View, wgpu};
//!
//! let (device, queue) = pollster::block_on(throng_wgpu::headless_device())?;
//! let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Rgba8Unorm)?;
//! renderer.set_texture(TextureId(0), Image::new("white", [2, 2], &[255; 16]), Filter::Nearest)?;
//!
//! let mut list = DrawList::default();
//! let square = list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 2, 2])))?;
//! list.begin(&Camera::new([0.0, 0.0], [64.0, 64.0]).zoom(8.0), 1.0)?;
//! list.add(Sprite::new(square, [0.0, 0.0]))?;
//! list.finish();
//!
//! let mut view = View::new(&renderer);
//! view.set_list(&renderer, &list)?;
//! let frame = Offscreen::new(&renderer, [64, 64])?;
//! frame.render(Some(wgpu::Color::BLACK), |pass| view.draw(&renderer, pass));
//! assert_eq!(frame.read()?.len(), 64 * 64 * 4);
//! # Ok::<(), throng_wgpu::Error>(())
//! ```

#![forbid(unsafe_code)]

mod buffer;
mod camera;
mod error;
mod image;
mod line;
mod offscreen;
mod pipelines;
mod quads;
mod renderer;
mod tiles;
mod view;

pub use error::Error;
pub use image::{Filter, Image};
pub use line::Line;
pub use offscreen::{Offscreen, headless_device};
pub use pipelines::Target;
pub use renderer::Renderer;
pub use view::View;
/// The version of wgpu that the host must use.
pub use wgpu;

/// Compiles the Rust snippets of the manual's page.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod manual {}
