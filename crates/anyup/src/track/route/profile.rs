//! What a route knows of its deck: which way is up, and how wide it is.

use glam::Vec3;

use super::Route;

/// How far a deck reaches to each side of its route, in metres along the deck. In a pipe, each
/// is half the way round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edges {
    /// `None` where it is not known, or where the deck runs into open ground.
    pub left: Option<f32>,
    /// The same, on the right.
    pub right: Option<f32>,
}

/// The deck at one place on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slice {
    pub(crate) distance: f32,
    pub(crate) up: Vec3,
    pub(crate) edges: Edges,
}

impl Slice {
    /// A slice for each point of a line, from the up and the edges there.
    pub(crate) fn along(line: impl IntoIterator<Item = (Vec3, Vec3, Edges)>) -> Vec<Self> {
        let (mut length, mut last) = (0.0, None::<Vec3>);
        let slice = |(point, up, edges)| {
            length += last.replace(point).map_or(0.0, |last| f64::from(last.distance(point)));
            Self { distance: length as f32, up, edges }
        };
        line.into_iter().map(slice).collect()
    }
}

impl Route {
    pub(crate) fn with_profile(self, profile: Vec<Slice>) -> Self {
        Self { profile, ..self }
    }

    /// The deck's normal `distance` metres along. It is known to the route of a
    /// [`Track`](crate::track::Track), and to one that was found or fitted.
    pub fn up(&self, distance: f32) -> Option<Vec3> {
        let ([from, to], share) = self.slices(distance)?;
        (from.up + (to.up - from.up) * share).try_normalize()
    }

    /// How far the deck reaches to each side, `distance` metres along, where [`up`](Self::up) is
    /// known.
    pub fn edges(&self, distance: f32) -> Edges {
        let Some(([from, to], share)) = self.slices(distance) else { return Edges::default() };
        let blend = |from: Option<f32>, to: Option<f32>| Some(from? + (to? - from?) * share);
        Edges {
            left: blend(from.edges.left, to.edges.left),
            right: blend(from.edges.right, to.edges.right),
        }
    }

    /// From one of those [`edges`](Self::edges) to the other, in metres.
    pub fn width(&self, distance: f32) -> Option<f32> {
        let Edges { left, right } = self.edges(distance);
        Some(left? + right?)
    }

    /// The slices on both sides of `distance`, and how far it is between them, from 0 to 1.
    fn slices(&self, distance: f32) -> Option<([Slice; 2], f32)> {
        let distance = self.wrap(distance);
        let inner = self.profile.get(1..self.profile.len().checked_sub(1)?)?;
        let index = inner.partition_point(|slice| slice.distance <= distance);
        let [from, to] = [self.profile[index], self.profile[index + 1]];
        let spacing = (to.distance - from.distance).max(f32::MIN_POSITIVE);
        Some(([from, to], ((distance - from.distance) / spacing).clamp(0.0, 1.0)))
    }
}
