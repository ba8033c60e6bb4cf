//! The caller's pointers, checked as far as they can be.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::call::{AnyupStatus, Failure, Result};

fn null(name: &str) -> Failure {
    AnyupStatus::NullPointer.because(format!("`{name}` is null"))
}

pub(crate) unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub(crate) unsafe fn unique<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// Where a result is to go. Take it before anything is changed.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>> {
    unsafe { unique(pointer.cast(), name) }
}

pub(crate) unsafe fn list<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    match check_list(first, count, name)? {
        0 => Ok(&[]),
        _ => Ok(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

pub(crate) unsafe fn outputs<'a, T>(
    first: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    match check_list(first, count, name)? {
        0 => Ok(&mut []),
        _ => Ok(unsafe { std::slice::from_raw_parts_mut(first.cast(), count) }),
    }
}

fn check_list<T>(first: *const T, count: usize, name: &str) -> Result<usize> {
    match count {
        1.. if first.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(AnyupStatus::BadValue.because(format!("`{name}` cannot have {count} items")))
        }
        _ => Ok(count),
    }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    unsafe { optional_text(pointer, name) }?.ok_or_else(|| null(name))
}

pub(crate) unsafe fn optional_text<'a>(
    pointer: *const c_char,
    name: &str,
) -> Result<Option<&'a str>> {
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| AnyupStatus::BadValue.because(format!("`{name}` is not UTF-8")))
}

/// Gives the caller a new object, which it must destroy.
pub(crate) fn hand_over<T>(value: T, to: &mut MaybeUninit<*mut T>) {
    to.write(Box::into_raw(Box::new(value)));
}

pub(crate) unsafe fn destroy<T>(pointer: *mut T) {
    crate::call::call(|| {
        drop((!pointer.is_null()).then(|| unsafe { Box::from_raw(pointer) }));
        Ok(())
    });
}

/// A caller's buffer, and where the length of the whole list is to go.
pub(crate) struct Buffer<'a, T> {
    places: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<usize>,
    needed: usize,
}

impl<T> Buffer<'_, T> {
    pub(crate) unsafe fn new(first: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        unsafe {
            Ok(Self {
                places: outputs(first, capacity, "buffer")?,
                count: output(count, "count")?,
                needed: 0,
            })
        }
    }

    pub(crate) fn push(&mut self, item: T) {
        if let Some(place) = self.places.get_mut(self.needed) {
            place.write(item);
        }
        self.needed += 1;
    }

    pub(crate) fn fill(mut self, items: impl IntoIterator<Item = T>) -> Result {
        items.into_iter().for_each(|item| self.push(item));
        self.finish()
    }

    pub(crate) fn finish(self) -> Result {
        let (needed, capacity) = (*self.count.write(self.needed), self.places.len());
        match needed <= capacity {
            true => Ok(()),
            false => Err(AnyupStatus::ShortBuffer
                .because(format!("the buffer holds {capacity} items, but {needed} are needed"))),
        }
    }
}

/// The choice at `index`, which C gave as the value of an enum.
pub(crate) fn choice<T: Copy>(choices: &[T], index: i32, name: &str) -> Result<T> {
    let found = usize::try_from(index).ok().and_then(|index| choices.get(index).copied());
    found.ok_or_else(|| AnyupStatus::BadIndex.because(format!("{index} is not an {name}")))
}
