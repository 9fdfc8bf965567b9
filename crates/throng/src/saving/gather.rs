//! Quick postcard output, for the hash and for columns.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// The most bytes in which postcard writes a `u64`.
const LONGEST_NUMBER: usize = 10;

/// Gives `sink` the bytes of each value in turn, in parts.
pub(crate) fn encode<T: Serialize>(values: &[T], sink: &mut dyn FnMut(&[u8])) {
    let mut serializer = postcard::Serializer { output: Gatherer { sink, pending: [0; _], len: 0 } };
    values.iter().try_for_each(|value| value.serialize(&mut serializer)).expect("any state can be written");
    serializer.output.flush();
}

/// Gathers bytes for a sink, since they come a few at a time.
struct Gatherer<'a> {
    sink: &'a mut dyn FnMut(&[u8]),
    pending: [u8; 4096],
    len: usize,
}

impl Gatherer<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        if self.len > self.pending.len() - N {
            self.flush();
        }
        let first = self.len;
        self.pending[first..first + N].copy_from_slice(&bytes);
        self.len = first + N;
    }

    #[cold]
    #[inline(never)]
    fn flush(&mut self) {
        (self.sink)(&self.pending[..std::mem::take(&mut self.len)]);
    }

    #[inline(never)]
    fn put_long(&mut self, bytes: &[u8]) {
        if bytes.len() > LONGEST_NUMBER {
            self.flush();
            (self.sink)(bytes);
        } else {
            bytes.iter().for_each(|&byte| self.put([byte]));
        }
    }
}

impl Flavor for Gatherer<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.put([byte]);
        Ok(())
    }

    /// Floats and small integers are most of a state, and are copied without a call.
    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [only] => self.put([only]),
            [_, _, _, _] => self.put::<4>(bytes.try_into().expect("four bytes")),
            _ => self.put_long(bytes),
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<()> {
        self.flush();
        Ok(())
    }
}
