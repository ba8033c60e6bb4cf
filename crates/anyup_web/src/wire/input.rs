//! The arguments of a call.

use std::rc::Rc;

use anyup::config::Value;
use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::{Affine3A, Quat, Vec3};
use anyup::surface::Layers;
use anyup::world::Handle;

use super::{camel_case, numbered_handle, snake_case, unsigned_mask};
use crate::failure::{Failure, Result};

#[derive(Default)]
pub(crate) struct Input {
    numbers: Vec<f64>,
    taken: usize,
    buffers: Vec<Vec<u8>>,
    words: Vec<Word>,
}

impl Input {
    pub(crate) fn reserve_numbers(&mut self, count: usize) -> *mut f64 {
        self.numbers.resize(count, 0.0);
        self.numbers.as_mut_ptr()
    }

    pub(crate) fn reserve_bytes(&mut self, count: usize) -> *mut u8 {
        let mut buffer = Vec::new();
        if buffer.try_reserve_exact(count).is_err() {
            return std::ptr::null_mut();
        }
        buffer.resize(count, 0);
        self.buffers.push_mut(buffer).as_mut_ptr()
    }

    /// Makes a word of the last buffer, and gives its index.
    pub(crate) fn learn_word(&mut self) -> usize {
        let bytes = self.buffers.pop().unwrap_or_default();
        self.words.push(Word(snake_case(&String::from_utf8_lossy(&bytes)).into()));
        self.words.len() - 1
    }

    pub(crate) fn rewind(&mut self) {
        self.taken = 0;
        if !self.buffers.is_empty() {
            self.buffers.clear();
        }
    }

    /// The next value, which an error calls `name`.
    pub(crate) fn take<T: Take>(&mut self, name: &str) -> Result<T> {
        T::take(self, name)
    }

    #[inline(always)]
    fn next(&mut self) -> f64 {
        self.taken += 1;
        self.numbers[self.taken - 1]
    }

    fn finite<const N: usize>(&mut self, name: &str, wanted: &str) -> Result<[f32; N]> {
        let mut parts = [0.0; N];
        for part in &mut parts {
            let number = self.next();
            *part = number as f32;
            if !part.is_finite() {
                return Err(refusal(name, wanted, number));
            }
        }
        Ok(parts)
    }
}

fn whole(number: f64, name: &str) -> Result<u32> {
    match f64::from(number as u32) == number {
        true => Ok(number as u32),
        false => Err(refusal(name, "a whole number from 0", number)),
    }
}

#[cold]
fn refusal(name: &str, wanted: &str, number: f64) -> Failure {
    match number.is_nan() {
        true => Failure::invalid(name, format_args!("must be {wanted}")),
        false => Failure::invalid(name, format_args!("must be {wanted}, but is {number}")),
    }
}

/// What a call can take.
pub(crate) trait Take: Sized {
    fn take(input: &mut Input, name: &str) -> Result<Self>;
}

/// A name or a choice, in snake case.
#[derive(Clone)]
pub(crate) struct Word(Rc<str>);

impl Word {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The one of `choices` that it names, as the value of the argument `name`.
    pub(crate) fn among<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(word, _)| *word == self.as_str());
        chosen.map(|(_, it)| *it).ok_or_else(|| {
            self.is_none_of(name, &choices.iter().map(|(word, _)| *word).collect::<Vec<_>>())
        })
    }

    pub(crate) fn is_none_of(&self, name: &str, words: &[&str]) -> Failure {
        let problem = format!("must be one of {words:?}, but is {:?}", self.as_str());
        Failure::invalid(name, camel_case(&problem))
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// A length that is not negative, and may be infinite.
pub(crate) struct Reach(pub(crate) f32);

pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Bytes {
    /// Its 32-bit floats or integers, in rows of `N`.
    pub(crate) fn rows<T: bytemuck::Pod, const N: usize>(
        &self,
        name: &str,
    ) -> Result<impl Iterator<Item = [T; N]>> {
        let (numbers, _) = self.0.as_chunks::<4>();
        let (rows, []) = numbers.as_chunks::<N>() else {
            let problem = format!("must hold a multiple of {N} numbers, not {}", numbers.len());
            return Err(Failure::invalid(name, problem));
        };
        Ok(rows.iter().map(|row| row.map(|bytes| bytemuck::pod_read_unaligned(&bytes))))
    }
}

macro_rules! takes {
    ($($type:ty = $take:expr;)+) => {$(
        impl Take for $type {
            fn take(input: &mut Input, name: &str) -> Result<Self> {
                let take: fn(&mut Input, &str) -> Result<Self> = $take;
                take(input, name)
            }
        }
    )+};
}

takes! {
    bool = |input, _| Ok(input.next() != 0.0);
    f32 = |input, name| input.finite(name, "a finite number").map(|[number]| number);
    f64 = |input, _| Ok(input.next());
    u32 = |input, name| whole(input.next(), name);
    usize = |input, name| Ok(whole(input.next(), name)? as usize);
    Layers = |input, name| whole(unsigned_mask(input.next()), name).map(Layers);
    Handle = |input, name| match input.next() {
        number if number.trunc() == number && (0.0..=f64::MAX).contains(&number) => {
            Ok(numbered_handle(number as u64))
        }
        number => Err(refusal(name, "a handle", number)),
    };
    Reach = |input, name| match input.next() {
        length if length >= 0.0 => Ok(Reach(length as f32)),
        length => Err(refusal(name, "a length of 0 or more", length)),
    };
    Vec3 = |input, name| {
        input.finite(name, "three finite numbers, as [x, y, z] or { x, y, z }").map(Vec3::from_array)
    };
    Quat = |input, name| {
        input.finite(name, "a quaternion of four finite numbers").map(Quat::from_array)
    };
    Pose = |input, _| Ok(Pose::new(input.take("position")?, input.take("rotation")?));
    Capsule = |input, _| {
        let (start, end, Reach(radius)) = (input.take("start")?, input.take("end")?, input.take("radius")?);
        Ok(Capsule::new(start, end, radius.min(f32::MAX)))
    };
    Affine3A = |input, _| Ok(Affine3A::from_cols_array(&std::array::from_fn(|_| input.next() as f32)));
    Bytes = |input, name| {
        let index: usize = input.take(name)?;
        Ok(Bytes(std::mem::take(&mut input.buffers[index])))
    };
    String = |input, name| Ok(String::from_utf8_lossy(&input.take::<Bytes>(name)?.0).into_owned());
    Word = |input, _| {
        let index = input.next() as usize;
        Ok(input.words[index].clone())
    };
    Value = |input, name| Ok(match input.next() as u32 {
        0 => Value::Unset,
        1 => Value::Bool(input.take(name)?),
        2 => Value::Number(input.next()),
        3 => Value::Vector(input.take(name)?),
        _ => Value::Word(input.take::<Word>(name)?.as_str().into()),
    });
}

impl<T: Take> Take for Option<T> {
    fn take(input: &mut Input, name: &str) -> Result<Self> {
        input.take::<bool>(name)?.then(|| input.take(name)).transpose()
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(input: &mut Input, name: &str) -> Result<Self> {
        let mut items = Vec::new();
        while let Some(item) = input.take(name)? {
            items.push(item);
        }
        Ok(items)
    }
}
