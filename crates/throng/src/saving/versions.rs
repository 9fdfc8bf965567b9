//! The wrapping of a saved world and of a part saved alone, and the one place that tells their versions apart.

use super::{Load, Save, Section, version_1};
use crate::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

/// Each part's version 1, by the part's name.
pub(crate) use version_1::parts as first;

const MAGIC: [u8; 8] = *b"THRONGSV";
const VERSION: u32 = 2;
/// The magic, the version, the body's length and the body's checksum.
const HEADER_BYTES: usize = 8 + 4 + 8 + 8;

pub(crate) fn write_world(world: &impl Save) -> Vec<u8> {
    let mut bytes = vec![0; HEADER_BYTES];
    Section::of(world).write_to(&mut bytes);
    let (header, body) = bytes.split_at_mut(HEADER_BYTES);
    let (length, checksum) = ((body.len() as u64).to_le_bytes(), xxh3_64(body).to_le_bytes());
    header.copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes(), &length, &checksum].concat());
    bytes
}

pub(crate) fn world_section(bytes: &[u8]) -> Result<Section, Error> {
    match split_header(bytes)? {
        (1, body) => version_1::world(body),
        (_, body) => Section::from_bytes(body),
    }
}

/// The version and the body, once the header has vouched for them.
fn split_header(bytes: &[u8]) -> Result<(u64, &[u8]), Error> {
    let refuse = |cause: String| Err(Error::BadSave(cause));
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return refuse("it is not a Throng save".into());
    }
    let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else {
        return refuse(format!("it is cut short, at {} bytes", bytes.len()));
    };
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number: u64, &byte| number << 8 | u64::from(byte));
    let (version, length, checksum) = (number(&header[8..12]), number(&header[12..20]), number(&header[20..]));
    if version > VERSION.into() {
        refuse(format!("it has format version {version}, from a newer Throng; this one reads up to {VERSION}"))
    } else if length > body.len() as u64 {
        refuse(format!("it is cut short: it claims {length} bytes after its header, and has {}", body.len()))
    } else if version == 0 || length < body.len() as u64 || checksum != xxh3_64(body) {
        refuse("it was altered: its header or checksum does not match its contents".into())
    } else {
        Ok((version, body))
    }
}

/// A part among a game's own data. Its section goes in as bytes, which any format can hold.
#[derive(Serialize, Deserialize)]
enum Part<First> {
    V1(First),
    V2(ByteBuf),
}

pub(crate) fn write_part<S: Serializer>(part: &impl Save, serializer: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::new();
    Section::of(part).write_to(&mut bytes);
    Part::<()>::V2(bytes.into()).serialize(serializer)
}

pub(crate) fn read_part<'de, T: Load, First: DeserializeOwned + Save, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let saved = match Part::<First>::deserialize(deserializer)? {
        Part::V1(first) => Ok(Section::of(&first)),
        Part::V2(bytes) => Section::from_bytes(&bytes),
    };
    saved.and_then(|saved| saved.read(T::load)).map_err(serde::de::Error::custom)
}
