//! All that follows from the declarations in `events.rs`: storing, clearing, reading and saving.

/// Declares what one sort of event tells.
macro_rules! event {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        $crate::saving::saved_columns!($name { $($field),* });
    };
}
pub(super) use event;

/// Declares `Events`, and `Reports` for those of combat, which edits between steps raise too and which have a cap.
macro_rules! events {
    (
        movement { $($(#[$doc:meta])* $list:ident: $event:ty,)* }
        combat { $($(#[$report_doc:meta])* $reports:ident: $report:ty,)* }
        waves { $($(#[$wave_doc:meta])* $waves:ident: $wave:ty,)* }
    ) => {
        state! {
            /// What happened in the last step, and in the edits just before it.
            #[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
            pub struct Events {
                $(pub(super) $list: Vec<$event>,)*
                pub(super) combat: Reports,
                $(#[serde(default)] pub(super) $waves: Vec<$wave>,)*
            }
        }

        $crate::saving::saved!(Events { $($list: table,)* combat: section, $($waves: table,)* });

        impl Events {
            /// For the hash of a world's state. The waves' lists are in it only if they hold something.
            pub(super) fn raw<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if true $(&& self.$waves.is_empty())* {
                    serde::Serialize::serialize(&($(&self.$list,)* &self.combat), serializer)
                } else {
                    serde::Serialize::serialize(self, serializer)
                }
            }

            $($(#[$doc])*
            pub fn $list(&self) -> &[$event] {
                &self.$list
            })*

            $($(#[$report_doc])*
            pub fn $reports(&self) -> &[$report] {
                &self.combat.$reports
            })*

            $($(#[$wave_doc])*
            pub fn $waves(&self) -> &[$wave] {
                &self.$waves
            })*

            pub(super) fn clear(&mut self) {
                $(self.$list.clear();)*
                $(self.$waves.clear();)*
            }
        }

        state! {
            #[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
            pub(super) struct Reports {
                $($reports: Vec<$report>,)*
                pub(super) dropped: u64,
            }
        }

        $crate::saving::saved!(Reports { $($reports: table,)* dropped: value });

        /// An event that has a list among combat's.
        pub(super) trait Report: Sized {
            fn list(reports: &mut Reports) -> &mut Vec<Self>;
        }

        $(impl Report for $report {
            #[inline]
            fn list(reports: &mut Reports) -> &mut Vec<Self> {
                &mut reports.$reports
            }
        })*

        impl Reports {
            /// Empties it, and gives it as much room as `other` has, since the two take turns.
            pub(super) fn clear_like(&mut self, other: &Self) {
                $(self.$reports.clear();
                self.$reports.reserve_exact(other.$reports.capacity());)*
                self.dropped = 0;
            }

            /// Makes room for so many events of each sort.
            pub(super) fn reserve(&mut self, events: usize) {
                $($crate::macros::reserve_total(&mut self.$reports, events);)*
            }
        }
    };
}
pub(super) use events;
