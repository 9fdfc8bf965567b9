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

const fn size_up_to<T, F>(offset: usize, _field: fn(&T) -> &F) -> usize {
    (offset + size_of::<F>()).next_multiple_of(align_of::<T>())
}

/// Each struct with the last field of its first release, which gives its size for any width of pointer.
macro_rules! first_released {
    ($($c:ident: $last:ident,)*) => {
        $(impl Growing for $c {
            const FIRST_SIZE: usize = size_up_to(std::mem::offset_of!($c, $last), |it: &$c| &it.$last);
        })*

        #[cfg(all(test, target_pointer_width = "64"))]
        const FIRST_SIZES: &[(&str, usize)] = &[$((stringify!($c), $c::FIRST_SIZE)),*];
    };
}

first_released! {
    ThrongAgent: is_awake,
    ThrongAgentTurn: elapsed,
    ThrongAim: skips_doomed,
    ThrongArea: line_of_sight,
    ThrongArrival: kind,
    ThrongAttack: weapon,
    ThrongBar: show_when_full,
    ThrongBatch: layer,
    ThrongBehavior: state_count,
    ThrongBurying: sprite_layers,
    ThrongCamera: y_up,
    ThrongCarried: weapon,
    ThrongChoice: seeker,
    ThrongClip: looping,
    ThrongClockInfo: is_paused,
    ThrongClockSettings: raise_after,
    ThrongCollection: kind,
    ThrongContact: cooldown,
    ThrongCrowd: step,
    ThrongDamage: ignores_armor,
    ThrongDeath: kind,
    ThrongDrawSettings: join_layers,
    ThrongDrawStats: sorted_by,
    ThrongEffect: backward,
    ThrongEnding: cause,
    ThrongFieldOptions: work_per_step,
    ThrongFilter: presence,
    ThrongFlight: chains,
    ThrongFlightEdit: data,
    ThrongHealth: maximum,
    ThrongHit: fatal,
    ThrongKind: despawns_on_arrival,
    ThrongLook: never_buried,
    ThrongLoot: previous_position,
    ThrongMagnet: acceleration,
    ThrongMind: animation,
    ThrongOverrides: despawns_on_arrival,
    ThrongPickup: merges,
    ThrongProjectile: passes_walls,
    ThrongQueryHit: normal,
    ThrongSection: worst,
    ThrongSeeker: facing,
    ThrongSelection: presence,
    ThrongSettings: max_events,
    ThrongShot: data,
    ThrongSprite: never_buried,
    ThrongState: jitter,
    ThrongStateChange: to,
    ThrongStyle: hidden,
    ThrongSummary: last,
    ThrongTransition: health_above,
    ThrongVitals: despawns,
    ThrongWaking: slept,
    ThrongWallHit: tile,
    ThrongWalls: open_outside,
    ThrongWeapon: scatter,
    ThrongWorldInfo: last_step,
    ThrongZone: seconds_left,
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

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_least_size_of_each_struct_is_the_first_that_is_listed() {
        let listing = include_str!("../../../api/c_layouts.txt");
        for &(name, size) in FIRST_SIZES {
            let first = listing.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
            assert!(first.is_some_and(|line| line.starts_with(&format!("size {size},"))), "{name} takes {size}");
        }
    }
}
