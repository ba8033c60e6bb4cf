//! Telling what was meant from what was typed.

use crate::error::SceneError;

/// Whether two words differ only in letter case, or in what joins their parts.
pub(crate) fn same(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// The name that is exactly `typed`, or else the first that differs only in letter case.
pub(crate) fn find<'a>(
    typed: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    names
        .clone()
        .find(|name| *name == typed)
        .or_else(|| names.clone().find(|name| same(name, typed)))
}

/// `error`, with the name that `typed` most resembles as its cure, or else a few that would do.
pub(crate) fn suggest<'a>(
    error: SceneError,
    typed: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> SceneError {
    /// More would not fit on a line.
    const LISTED: usize = 12;
    let names = names.filter(|name| !name.is_empty());
    match (nearest(typed, names.clone()), names.take(LISTED + 1).collect::<Vec<_>>()) {
        (Some(name), _) => error.with_cure(format!("did you mean {name:?}?")),
        (None, all) if (1..=LISTED).contains(&all.len()) => {
            error.with_cure(format!("use {}", one_of(&all)))
        }
        _ => error,
    }
}

/// The word that `typed` most resembles, if it resembles any.
pub fn nearest<W: AsRef<str>>(typed: &str, words: impl IntoIterator<Item = W>) -> Option<W> {
    let resembles = |word: &str, slips: usize| {
        2 * slips <= typed.len().max(word.len())
            || typed.len() > 2 && word.contains(typed)
            || typed.contains(word)
    };
    ranked(typed, words)
        .filter(|(slips, word)| resembles(word.as_ref(), *slips))
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, word)| word)
}

/// The word that `typed` is so close to that it can hardly be a word of its own.
pub(crate) fn near_miss<W: AsRef<str>>(
    typed: &str,
    words: impl IntoIterator<Item = W>,
) -> Option<W> {
    let is_close = |word: &str, slips: usize| match word.len() {
        // Change one letter of a short word and it is often another: "loop", "skin", "slot".
        ..=4 if word.len() == typed.len() => {
            slips <= 1
                && word.chars().all(|letter| typed.contains(letter))
                && typed.chars().all(|letter| word.contains(letter))
        }
        ..=7 => slips <= 1,
        _ => slips <= 2,
    };
    ranked(typed, words)
        .filter(|(slips, word)| is_close(word.as_ref(), *slips))
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, word)| word)
}

/// `"a", "b" or "c"`.
pub(crate) fn one_of(words: &[&str]) -> String {
    let quoted: Vec<String> = words.iter().map(|word| format!("{word:?}")).collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}

fn ranked<W: AsRef<str>>(
    typed: &str,
    words: impl IntoIterator<Item = W>,
) -> impl Iterator<Item = (usize, W)> {
    /// No word that is meant is longer, and comparing takes time by the square.
    const LONGEST: usize = 100;
    let plain = |word: &str| letters(word).take(LONGEST).collect::<String>();
    let typed = plain(typed);
    words.into_iter().map(move |word| (strsim::osa_distance(&typed, &plain(word.as_ref())), word))
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    let joined = |letter| if matches!(letter, '-' | ' ') { '_' } else { letter };
    word.trim().chars().flat_map(char::to_lowercase).map(joined)
}
