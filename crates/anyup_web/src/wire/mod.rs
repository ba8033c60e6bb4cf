//! How values cross between JavaScript and the module. `hosts/web/src/bridge` is the other side.
//!
//! A call's arguments are one row of 64-bit floats, and its result is another, so a call that has
//! no text or mesh in it allocates nothing in JavaScript.
//!
//! | value | numbers |
//! |---|---|
//! | a number, a flag or a handle | itself |
//! | a vector, a pose or a tuple | each part in turn |
//! | an option | a flag, and then the value if there is one |
//! | a list | for each item, 1 and the item; then 0 |
//! | bytes or text, going in | the index of a buffer that was reserved for this call |
//! | bytes, floats or text, coming out | their address and their number of bytes |
//! | a word, such as the name of a setting | its index among those that the module has learned |

mod input;
mod output;

pub(crate) use input::{Bytes, Input, Reach, Take, Word};
pub(crate) use output::{Floats, List, Output, Put, Writer};

use anyup::world::Handle;

/// A handle's number is its generation times this, plus its index. That is exact for 2²⁹
/// generations, and the first few are integers that JavaScript need not box.
const HANDLE_INDICES: u64 = 1 << 24;

fn handle_number(handle: Handle) -> u64 {
    (handle.to_bits() >> 32) * HANDLE_INDICES + handle.to_bits() % HANDLE_INDICES
}

fn numbered_handle(number: u64) -> Handle {
    Handle::from_bits(((number / HANDLE_INDICES) << 32) | (number % HANDLE_INDICES))
}

/// A mask of 32 bits, which JavaScript's operators make negative if the last is set.
pub(crate) fn unsigned_mask(number: f64) -> f64 {
    if (f64::from(i32::MIN)..0.0).contains(&number) { number + 2_f64.powi(32) } else { number }
}

/// `text` with each `two_words` as `twoWords`.
pub(crate) fn camel_case(text: &str) -> String {
    let mut words = text.split('_');
    let mut joined = String::from(words.next().unwrap_or_default());
    for mut letters in words.map(str::chars) {
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.push_str(letters.as_str());
    }
    joined
}

/// `text` with each `twoWords` as `two_words`.
pub(crate) fn snake_case(text: &str) -> String {
    let mut parted = String::new();
    for letter in text.chars() {
        parted.extend(letter.is_ascii_uppercase().then_some('_'));
        parted.push(letter.to_ascii_lowercase());
    }
    parted
}
