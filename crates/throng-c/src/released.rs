//! The sizes that a caller may give for a struct: from that of its first release up to the library's own.

use crate::failure::{Failure, Outcome};
use crate::*;

/// A struct that may gain fields at its end.
pub(crate) trait Growing {
    /// Its size in the first header that had it.
    const FIRST_SIZE: usize;
}

/// Refuses a size that no header, this one or an older, can have given.
pub(crate) fn check_size<T: Growing>(name: &str, size: usize) -> Outcome<usize> {
    let (least, unit, whole) = (T::FIRST_SIZE, align_of::<T>(), size_of::<T>());
    if size < least || size > whole || !size.is_multiple_of(unit) {
        let taken = if least == whole { whole.to_string() } else { format!("{least} to {whole}, in steps of {unit}") };
        let text = format!("{name} has a size of {size}, but this library takes {taken}");
        return Err(Failure::new(ThrongStatus::WrongSize, text));
    }
    Ok(size)
}

pub(crate) const fn size_up_to<T, F>(offset: usize, _field: fn(&T) -> &F) -> usize {
    (offset + size_of::<F>()).next_multiple_of(align_of::<T>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pointer::{Buffer, current_definitions, definitions, init};

    /// Its first release ended at `old`.
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Grown {
        size: u32,
        old: u32,
        added: u32,
    }

    impl Growing for Grown {
        const FIRST_SIZE: usize = 8;
    }

    defaults!(Grown, Grown { size: 12, old: 1, added: 2 });

    /// What an array of `count` is read as.
    fn read(words: &[u32], count: usize) -> Result<Vec<[u32; 2]>, ThrongStatus> {
        // SAFETY: each test gives as many words as its sizes say.
        let first = unsafe { In::<Grown>::new(words.as_ptr().cast()) };
        assert_eq!(current_definitions(&first, "items", count).unwrap().is_some(), words[0] == 12);
        let items = definitions(first, "items", count).map_err(|failure| failure.status)?;
        Ok(items.map(|item| [item.old, item.added]).collect())
    }

    fn out(words: &mut [u32]) -> Out<Grown> {
        // SAFETY: as in `read`.
        unsafe { Out::new(words.as_mut_ptr().cast()) }
    }

    #[test]
    fn what_an_older_definition_lacks_has_its_default() {
        assert_eq!(read(&[12, 5, 6, 12, 7, 8], 2), Ok(vec![[5, 6], [7, 8]]));
        assert_eq!(read(&[8, 5, 8, 7], 2), Ok(vec![[5, 2], [7, 2]]));
        assert_eq!(read(&[8, 5, 12, 7, 8], 2), Err(ThrongStatus::WrongSize));
    }

    #[test]
    fn an_older_caller_is_given_only_the_fields_that_it_knows() {
        let mut words = [9; 5];
        assert_eq!(init(out(&mut words), 8), ThrongStatus::Ok);
        assert_eq!(words, [8, 1, 9, 9, 9]);
        let items = [5, 7].map(|old| Grown { size: 0, old, added: 6 });
        Buffer::new(out(&mut words), 8, 2, Out::NULL).unwrap().fill(items.into_iter()).unwrap();
        assert_eq!(words, [0, 5, 0, 7, 9]);
    }

    #[test]
    fn a_size_that_was_never_released_is_refused() {
        for size in [0, 4, 10, 16] {
            assert_eq!(read(&[size, 0, 0, 0], 1), Err(ThrongStatus::WrongSize));
            assert_eq!(init(out(&mut [0; 4]), size as usize), ThrongStatus::WrongSize);
        }
    }
}
