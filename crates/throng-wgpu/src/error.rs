//! Why the GPU was not given something.

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No GPU could be opened, for the reason given.
    #[error("no usable GPU was found ({0}); install a Vulkan, Metal, DirectX 12 or OpenGL driver")]
    NoGpu(String),
    /// An image is empty, or larger than the device allows.
    #[error("{name} is {} by {} pixels, but this device takes from 1 to {limit} a side", .size[0], .size[1])]
    #[non_exhaustive]
    ImageSize {
        /// The image's name, such as its file.
        name: String,
        /// Its width and height.
        size: [u32; 2],
        /// The longest side allowed.
        limit: u32,
    },
    /// An image's bytes do not fit its size.
    #[error("{name} has {len} bytes, but its size in RGBA needs {expected}")]
    #[non_exhaustive]
    ImageBytes {
        /// The image's name, such as its file.
        name: String,
        /// The bytes given.
        len: usize,
        /// The bytes needed.
        expected: u64,
    },
    /// A batch names a texture or a palette that the renderer does not have.
    #[error("a batch uses {kind} {id}, which has not been given to the renderer")]
    #[non_exhaustive]
    Missing {
        /// `texture` or `palette`.
        kind: &'static str,
        /// The host's number for it.
        id: u32,
    },
    /// A batch's range is not within the instances.
    #[error("a batch covers instances {range:?}, but there are {len}")]
    #[non_exhaustive]
    BatchRange {
        /// The batch's range.
        range: std::ops::Range<u32>,
        /// How many instances were given.
        len: usize,
    },
    /// A buffer would be larger than the device allows.
    #[error("{name} need {bytes} bytes, but this device's largest buffer has {limit}")]
    #[non_exhaustive]
    BufferSize {
        /// What it would hold.
        name: &'static str,
        /// The bytes needed.
        bytes: u64,
        /// The most allowed.
        limit: u64,
    },
    /// The target cannot be drawn to or read back, for the reason given.
    #[error("{0}")]
    Target(String),
    /// The library refused a value, such as a camera with a NaN.
    #[error(transparent)]
    Library(#[from] throng::Error),
}
