//! Movement that was animated by hand: positions and rotations at given times.

use std::ops::{Add, Mul};

use glam::{Mat3, Quat, Vec3};

use super::{Frame, Pose, rotation, smoothstep};
use crate::config::ConfigError;

/// A channel whose ends are nearer than this is a cycle: 0.1 mm, or about a hundredth of a degree.
const CLOSED: f32 = 1e-4;

/// How a value gets from one key to the next. These are glTF's three ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Interpolation {
    /// It jumps at each key.
    Step,
    /// It changes at a constant rate, and a rotation takes the shorter way.
    #[default]
    Linear,
    /// It follows a Hermite spline, with the keys' slopes.
    Cubic,
}

/// What happens after the last key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Playback {
    /// A channel that ends where it began repeats, and any other stays at its end.
    #[default]
    Auto,
    /// It stays at the end.
    Once,
    /// It starts again, with a jump if it ends elsewhere.
    Loop,
    /// It plays backward to the start, and repeats.
    PingPong,
}

/// A value at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Key<T> {
    /// When, from the start.
    pub seconds: f32,
    /// A position or a rotation.
    pub value: T,
    /// Its change per second as it arrives and as it leaves. Only a cubic channel reads these.
    pub slopes: [T; 2],
}

impl<T: Copy + Mul<f32, Output = T>> Key<T> {
    /// A key with no slope.
    pub fn new(seconds: f32, value: T) -> Self {
        Self { seconds, value, slopes: [value * 0.0; 2] }
    }
}

/// The keys of a position or of a rotation.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Channel<T> {
    /// How it gets from key to key.
    pub interpolation: Interpolation,
    /// In order of time. Before the first and after the last, their values hold.
    pub keys: Vec<Key<T>>,
    /// The length of one pass, which may go on after the last key.
    pub seconds: f32,
}

impl<T> Channel<T> {
    /// A channel that ends at its last key.
    pub fn new(interpolation: Interpolation, keys: Vec<Key<T>>) -> Self {
        Self { interpolation, seconds: keys.last().map_or(0.0, |key| key.seconds), keys }
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Channel<T> {
    fn sample(&self, seconds: f32, blend: fn(T, T, f32) -> T) -> Option<T> {
        let (past, future) =
            self.keys.split_at(self.keys.partition_point(|key| key.seconds <= seconds));
        let (Some(from), Some(to)) = (past.last(), future.first()) else {
            return past.last().or(future.first()).map(|key| key.value);
        };
        let span = to.seconds - from.seconds;
        let share = (seconds - from.seconds) / span;
        let rest = 1.0 - share;
        Some(match self.interpolation {
            Interpolation::Step => from.value,
            Interpolation::Linear => blend(from.value, to.value, share),
            Interpolation::Cubic => {
                let eased = smoothstep(share);
                from.value * (1.0 - eased)
                    + to.value * eased
                    + from.slopes[1] * (span * share * rest * rest)
                    + to.slopes[0] * (-span * share * share * rest)
            }
        })
    }

    /// The time within one pass. Whole passes are taken off in `f64`, so that none drifts.
    fn phase(&self, seconds: f64, playback: Playback, gap: fn(T, T) -> f32) -> f32 {
        let length = f64::from(self.seconds);
        let mut ends = self.keys.first().zip(self.keys.last()).into_iter();
        let is_closed = ends.all(|(first, last)| gap(first.value, last.value) <= CLOSED);
        (match playback {
            _ if length <= 0.0 => 0.0,
            Playback::Auto if !is_closed => seconds,
            Playback::Once => seconds,
            Playback::Auto | Playback::Loop => seconds.rem_euclid(length),
            Playback::PingPong => length - (length - seconds.rem_euclid(2.0 * length)).abs(),
        }) as f32
    }

    fn map(&self, change: impl Fn(T) -> T) -> Self {
        let keys = self.keys.iter().map(|key| Key {
            seconds: key.seconds,
            value: change(key.value),
            slopes: key.slopes.map(&change),
        });
        Self { keys: keys.collect(), ..*self }
    }

    fn is_sound(&self, is_finite: fn(T) -> bool) -> bool {
        let is_sound = |key: &Key<T>| {
            key.seconds.is_finite() && is_finite(key.value) && key.slopes.into_iter().all(is_finite)
        };
        self.seconds.is_finite()
            && self.keys.iter().all(is_sound)
            && self.keys.is_sorted_by_key(|key| key.seconds)
    }
}

impl Channel<Vec3> {
    /// The position `seconds` into a pass, if it has keys.
    pub fn position_at(&self, seconds: f32) -> Option<Vec3> {
        self.sample(seconds, |from, to, share| from + (to - from) * share)
    }
}

impl Channel<Quat> {
    /// The unit rotation `seconds` into a pass, if it has keys.
    pub fn rotation_at(&self, seconds: f32) -> Option<Quat> {
        self.sample(seconds, rotation::slerp).map(rotation::normalize)
    }
}

/// A body's animated position and rotation, in world axes. Only their change since time zero
/// counts, so one set of keyframes serves bodies that start anywhere.
///
/// ```
/// use anyup::frame::{Channel, Interpolation, Key, Keyframes, Pose};
/// use anyup::glam::Vec3;
///
/// let rise = vec![Key::new(0.0, Vec3::ZERO), Key::new(2.0, Vec3::Y * 5.0)];
/// let lift = Keyframes { position: Channel::new(Interpolation::Linear, rise), ..Default::default() };
/// assert_eq!(lift.pose_at(Pose::at(Vec3::X), 1.0).position, Vec3::new(1.0, 2.5, 0.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Keyframes {
    /// In metres. With no keys, the body stays where it is.
    pub position: Channel<Vec3>,
    /// About the body's own origin. With no keys, it does not turn.
    pub rotation: Channel<Quat>,
    /// What happens after the last key.
    pub playback: Playback,
}

impl Keyframes {
    /// Whether it has too few keys to move a body.
    pub fn is_still(&self) -> bool {
        self.position.keys.len() < 2 && self.rotation.keys.len() < 2
    }

    /// The pose, `seconds` later, of a body that began at `start`.
    pub fn pose_at(&self, start: Pose, seconds: f64) -> Pose {
        let (path, turns, mut pose) = (&self.position, &self.rotation, start);
        let now = path.position_at(path.phase(seconds, self.playback, Vec3::distance));
        if let (Some(now), Some(first)) = (now, path.position_at(0.0)) {
            pose.position += now - first;
        }
        let gap = |from: Quat, to: Quat| rotation::compose(to, from.conjugate()).xyz().length();
        let now = turns.rotation_at(turns.phase(seconds, self.playback, gap));
        if let (Some(now), Some(first)) = (now, turns.rotation_at(0.0))
            && now != first
        {
            let turn = rotation::compose(now, first.conjugate());
            pose.rotation = rotation::normalize(rotation::compose(turn, start.rotation));
        }
        pose
    }

    /// The same movement, for keys that were given in a space with these `axes`, which may turn,
    /// stretch and mirror. A body is rigid, so a stretch changes only its path.
    #[must_use]
    pub fn transformed(&self, axes: Mat3) -> Self {
        let frame = Frame::new(axes.y_axis, -axes.z_axis).rotation();
        // The frame keeps Y and Z, so a mirror is in X, and reverses turns about the other two.
        let hand = 1f32.copysign(axes.as_dmat3().determinant() as f32);
        let turned = |turn: Quat| {
            let axis = rotation::rotate(frame, turn.xyz() * Vec3::new(1.0, hand, hand));
            Quat::from_vec4(axis.extend(turn.w))
        };
        Self {
            position: self.position.map(|position| axes * position),
            rotation: self.rotation.map(turned),
            playback: self.playback,
        }
    }

    /// Refuses keys that are not finite, or not in order of time.
    pub fn validate(&self) -> Result<(), ConfigError> {
        let is_finite = |position: Vec3| position.length().is_finite();
        match self.position.is_sound(is_finite) && self.rotation.is_sound(Quat::is_finite) {
            true => Ok(()),
            false => Err(ConfigError::new("keyframes", "must be finite, and in order of time")),
        }
    }
}
