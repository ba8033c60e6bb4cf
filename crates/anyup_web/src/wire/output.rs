//! The result of a call.

use anyup::config::Value;
use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::glam::{Quat, Vec3};
use anyup::world::Handle;

use super::{camel_case, handle_number};

#[derive(Default)]
pub(crate) struct Output {
    numbers: Vec<f64>,
    /// What the numbers point into. It lasts until the next call.
    buffers: Vec<Vec<u8>>,
}

impl Output {
    pub(crate) fn clear(&mut self) {
        self.numbers.clear();
        if !self.buffers.is_empty() {
            self.buffers.clear();
        }
    }

    pub(crate) fn start(&self) -> *const f64 {
        self.numbers.as_ptr()
    }

    #[inline(never)]
    fn push(&mut self, number: f64) {
        self.numbers.push(number);
    }

    #[inline(never)]
    fn push_all(&mut self, numbers: &[f32]) {
        self.numbers.extend(numbers.iter().map(|&number| f64::from(number)));
    }

    fn keep(&mut self, bytes: Vec<u8>) {
        (bytes.as_ptr().addr(), bytes.len()).put(self);
        self.buffers.push(bytes);
    }
}

/// What a call can give.
pub(crate) trait Put {
    fn put(self, output: &mut Output);
}

pub(crate) struct List<I>(pub(crate) I);

/// A result that writes itself.
pub(crate) struct Writer<F: FnOnce(&mut Output)>(pub(crate) F);

/// Floats that the host keeps, and that JavaScript reads where they are.
pub(crate) struct Floats<'a>(pub(crate) &'a [f32]);

macro_rules! puts {
    ($($type:ty = $put:expr;)+) => {$(
        impl Put for $type {
            fn put(self, output: &mut Output) {
                let put: fn(Self, &mut Output) = $put;
                put(self, output)
            }
        }
    )+};
}

puts! {
    () = |(), _| {};
    f64 = |it, output| output.push(it);
    f32 = |it, output| output.push(it.into());
    bool = |it, output| output.push(it.into());
    u32 = |it, output| output.push(it.into());
    u64 = |it, output| output.push(it as f64);
    usize = |it, output| output.push(it as f64);
    Handle = |it, output| handle_number(it).put(output);
    Vec3 = |it, output| output.push_all(&it.to_array());
    Quat = |it, output| output.push_all(&it.to_array());
    Pose = |Pose { position: at, rotation: turn }, output| {
        output.push_all(&[at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]);
    };
    Capsule = |it, output| (it.start, it.end, it.radius).put(output);
    String = |it, output| output.keep(it.into_bytes());
    &str = |it, output| output.keep(it.into());
    &[u8] = |it, output| output.keep(it.into());
    Vec<f32> = |it, output| output.keep(bytemuck::cast_slice(&it).into());
    Vec<u32> = |it, output| output.keep(bytemuck::cast_slice(&it).into());
    Floats<'_> = |it, output| (it.0.as_ptr().addr(), size_of_val(it.0)).put(output);
    Value = |it, output| match it {
        Value::Bool(yes) => (1_u32, yes).put(output),
        Value::Number(number) => (2_u32, number).put(output),
        Value::Vector(vector) => (3_u32, vector).put(output),
        Value::Word(word) => (4_u32, camel_case(&word)).put(output),
        _ => 0_u32.put(output),
    };
}

impl<T: Put> Put for Option<T> {
    fn put(self, output: &mut Output) {
        self.is_some().put(output);
        if let Some(value) = self {
            value.put(output);
        }
    }
}

impl<I: IntoIterator<Item: Put>> Put for List<I> {
    fn put(self, output: &mut Output) {
        self.0.into_iter().for_each(|item| (true, item).put(output));
        false.put(output);
    }
}

impl<F: FnOnce(&mut Output)> Put for Writer<F> {
    fn put(self, output: &mut Output) {
        self.0(output);
    }
}

macro_rules! tuples {
    ($(($($part:ident: $type:ident),+))+) => {$(
        impl<$($type: Put),+> Put for ($($type,)+) {
            fn put(self, output: &mut Output) {
                let ($($part,)+) = self;
                $($part.put(output);)+
            }
        }
    )+};
}

tuples! {
    (a: A, b: B)
    (a: A, b: B, c: C)
    (a: A, b: B, c: C, d: D)
    (a: A, b: B, c: C, d: D, e: E)
}
