//! The inputs of many steps, as each input and the number of steps on end that it was given for.

use crate::Input;

pub(crate) fn count(inputs: &[(Input, u32)]) -> u64 {
    inputs.iter().map(|&(_, repeats)| u64::from(repeats)).sum()
}

/// The input of each step, in order.
pub(crate) fn each(inputs: &[(Input, u32)]) -> impl Iterator<Item = &Input> {
    inputs.iter().flat_map(|(input, repeats)| std::iter::repeat_n(input, *repeats as usize))
}

pub(crate) fn push(inputs: &mut Vec<(Input, u32)>, input: &Input) {
    match inputs.last_mut() {
        Some((last, repeats)) if last == input && *repeats < u32::MAX => *repeats += 1,
        _ => inputs.push((input.clone(), 1)),
    }
}

/// Keeps the first `steps` steps, and returns the rest.
pub(crate) fn split_off(inputs: &mut Vec<(Input, u32)>, steps: u64) -> Vec<(Input, u32)> {
    let (mut excess, mut rest) = (count(inputs).saturating_sub(steps), Vec::new());
    while excess > 0
        && let Some((input, repeats)) = inputs.pop()
    {
        let moved = excess.min(repeats.into()) as u32;
        inputs.extend((moved < repeats).then(|| (input.clone(), repeats - moved)));
        rest.push((input, moved));
        excess -= u64::from(moved);
    }
    rest.reverse();
    rest
}
