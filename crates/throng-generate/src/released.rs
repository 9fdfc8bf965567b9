//! `api/c_layouts.txt`: every layout that a struct of the header has had, which programs may have been compiled with.
//!
//! Lines are only added. So the order of a struct's fields is kept here, and the library's order is free to change.

use crate::abi::{Abi, Declaration};
use crate::layout::Layout;
use anyhow::{Result, ensure};

/// The listing is for 64-bit pointers, but a struct must grow safely with either width.
const POINTERS: [usize; 2] = [8, 4];

pub(crate) struct Released(Vec<String>);

fn layout<'a>(abi: &Abi, types: impl Iterator<Item = &'a String>, pointer: usize) -> Layout {
    Layout::of_fields(abi, types.map(String::as_str), pointer)
}

/// Whether a field of the last type would start within a struct of the others, in bytes that older programs leave unset.
pub(crate) fn starts_in_padding(abi: &Abi, types: &[String]) -> bool {
    POINTERS.into_iter().any(|pointer| {
        let older = layout(abi, types[..types.len() - 1].iter(), pointer);
        layout(abi, types.iter(), pointer).offsets[types.len() - 1] < older.size
    })
}

/// The line for a struct's first `count` fields.
fn line(abi: &Abi, item: &Declaration, count: usize) -> String {
    let fields = item.fields.iter().take(count);
    let Layout { size, alignment, .. } = layout(abi, fields.clone().map(|field| &field.type_name), POINTERS[0]);
    let names = Vec::from_iter(fields.map(|field| field.name.as_str())).join(" ");
    format!("{}: size {size}, alignment {alignment}, fields {names}", item.name)
}

impl Released {
    pub(crate) fn parse(listing: &str) -> Self {
        Self(listing.lines().map(str::to_owned).collect())
    }

    /// The lines of one struct, oldest first.
    fn lines(&self, name: &str) -> impl Iterator<Item = &String> {
        self.0.iter().filter(move |line| line.split(':').next() == Some(name))
    }

    /// The fields that a struct has had, oldest layout first.
    pub(crate) fn fields(&self, name: &str) -> impl Iterator<Item = Vec<&str>> {
        self.lines(name).map(|line| line.split(" fields ").last().unwrap_or_default().split(' ').collect())
    }

    /// Adds the layouts that are new. It refuses a change that would break a program compiled with an older header.
    pub(crate) fn update(&mut self, abi: &Abi) -> Result<()> {
        for item in &abi.structs {
            let (name, types) = (&item.name, Vec::from_iter(item.fields.iter().map(|field| field.type_name.clone())));
            for (listed, fields) in self.lines(name).zip(self.fields(name)) {
                let now = line(abi, item, fields.len());
                ensure!(*listed == now, "a released layout has changed from\n  {listed}\nto\n  {now}");
                if let Some(added) = item.fields.get(fields.len()) {
                    ensure!(abi.may_grow(name), "{name} must never grow, since no call is told its size");
                    let alignments = |count: usize| POINTERS.map(|it| layout(abi, types[..count].iter(), it).alignment);
                    let is_stricter = alignments(types.len()) != alignments(fields.len());
                    ensure!(!is_stricter, "{name} would need more alignment than older programs give it");
                    let is_hidden = starts_in_padding(abi, &types[..=fields.len()]);
                    ensure!(
                        !is_hidden,
                        "{name}.{} starts in older padding; put an `unused` field before it",
                        added.name
                    );
                }
            }
            let now = line(abi, item, types.len());
            if !self.0.contains(&now) {
                self.0.push(now);
            }
        }
        Ok(())
    }

    pub(crate) fn listing(&self) -> String {
        self.0.join("\n") + "\n"
    }
}
