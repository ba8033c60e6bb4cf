//! Putting a capsule in the world.

use glam::Vec3;

use super::buried::MayCross;
use super::hint::Hint;
use super::overrun::Overruns;
use super::posture::UpChange;
use super::{Motor, MotorConfig, MotorState};
use crate::frame::Frame;
use crate::geometry::Ray;
use crate::surface::{Hit, Layers};
use crate::{Context, Scratch};

impl MotorState {
    /// A capsule with its feet at `feet`, upright in the gravity there, and facing as near to
    /// `facing` as that allows. If it is inside something it is moved out, and if it is on the
    /// ground it is grounded at once.
    pub fn new(feet: Vec3, facing: Vec3, config: &MotorConfig, context: &Context) -> Self {
        let feet = if feet.length_squared().is_finite() { feet } else { Vec3::ZERO };
        let radius = config.full_radius();
        let up_at = |point: Vec3| context.gravity.pull(point, None).up();
        let (feet, guess) = match ground_over(feet, radius, config, context) {
            Some(ground) => (ground.point, up_at(ground.point)),
            None => (feet, up_at(feet)),
        };
        // Gravity is felt at the centre, and where that is depends on which way is up.
        let guess = guess.unwrap_or(Frame::default().up());
        let up = up_at(feet + guess * radius).unwrap_or(guess);
        let up = config.upright(up);
        let course = Frame::new(up, config.ring_normal().map_or(facing, |normal| -normal));
        let mut state = Self::airborne(feet + up * radius, radius, course);
        if config.ring_normal().is_some() {
            state.yaw = course.angle_to(facing.normalize_or(course.right()));
        }
        state.drive(config, context, &mut Scratch::default(), |motor| motor.settle_at_start());
        (state.last_center, state.is_between_ticks) = (state.center, true);
        state
    }

    /// At rest in the air, with its lower end at `center`.
    pub(super) fn airborne(center: Vec3, radius: f32, course: Frame) -> Self {
        Self {
            center,
            residue: Vec3::ZERO,
            last_center: center,
            is_between_ticks: true,
            radius,
            squash: 1.0,
            is_jammed: false,
            overruns: Overruns::default(),
            is_crouching: false,
            scramble: 0.0,
            course,
            yaw: 0.0,
            body_roll: Vec3::ZERO,
            camera_roll: Vec3::ZERO,
            stair_lag: 0.0,
            own_velocity: Vec3::ZERO,
            platform_velocity: Vec3::ZERO,
            drift: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            is_ballistic: false,
            pull: Vec3::ZERO,
            field: None,
            ground: None,
            hold: None,
            reference: None,
            perch: None,
            wall: None,
            anchor: center - course.up() * radius,
            was_loaded: Hint(false),
            rest: Hint(None),
        }
    }
}

impl Motor<'_> {
    /// Takes its place at the start: out of anything that it is in, upright, and on the ground if
    /// that is at its feet.
    fn settle_at_start(&mut self) {
        self.sample_gravity();
        self.step_out_of_wall();
        self.update_contacts();
        let is_pierced = self.room.overlap() >= self.state.radius;
        if is_pierced && !self.fits_crouched() || self.is_in_solid(self.state.center) {
            self.climb_out(MayCross::AnyFace);
        } else if self.find_ground().is_none() {
            self.surface_if_buried();
        }
        self.resolve_overlaps();
        if self.is_squeezed() && !self.fits_crouched() {
            self.climb_out(MayCross::AnyFace);
        }
        if let Some(up) = self.sample_gravity() {
            self.align_up(up, UpChange::Smooth);
        }
        self.snap_down(self.room.slack(0.0));
        self.resolve_overlaps();
        if self.is_under_low_roof() {
            self.state.is_crouching = true;
            self.resolve_overlaps();
        }
        if let Some(ground) = self.find_ground() {
            self.stand_on(ground, 0.0);
            (self.state.body_roll, self.state.camera_roll) = (Vec3::ZERO, Vec3::ZERO);
        }
    }

    /// Whether its head is still in something overhead, though too little to squeeze it.
    fn is_under_low_roof(&self) -> bool {
        let deepest = self.room.contacts().first();
        deepest.is_some_and(|it| it.gap < -self.room.tolerance() && it.normal.dot(self.up()) < 0.0)
    }

    /// If it is partly through the wall of a closed mesh, and there is ground outside, goes there.
    fn step_out_of_wall(&mut self) {
        /// A face that is more level than this cosine is no wall.
        const WALL: f32 = 0.7;
        let (up, center, radius) = (self.up(), self.state.center, self.state.radius);
        let (surface, layers) = (self.context.surface, self.config.layers);
        let Some(wall) = surface.nearest(center, 0.99 * radius, layers) else { return };
        let outside = wall.point - self.room.in_ring(wall.normal) * radius;
        if wall.from_behind
            && wall.normal.dot(up).abs() < WALL
            && is_closed_behind(wall, center, self.context, layers)
            && self.room.cast(Ray::new(outside, -up, self.config.height + radius)).is_some()
            && self.fits_at(outside)
        {
            self.state.center = outside;
        }
    }

    /// Moves it up onto ground that it has started beneath. A mesh overhead may also be the roof of
    /// a hollow world, so it counts only if it faces up, and there is no floor below to stand on.
    fn surface_if_buried(&mut self) {
        /// How far it looks each way, in radii.
        const SIGHT: f32 = 250.0;
        let (up, center, radius) = (self.up(), self.state.center, self.state.radius);
        let look = |way: Vec3| self.room.cast(Ray::new(center, way, SIGHT * radius));
        let holds = |hit: &Hit| self.context.gravity.at(hit.point + up * radius).dot(up) < 0.0;
        if let Some(ground) = look(up).filter(|hit| hit.from_behind && holds(hit))
            && look(-up).filter(holds).is_none()
            && self.context.gravity.at(ground.point - up * radius).dot(up) < 0.0
        {
            self.state.center = ground.point + up * radius;
        }
    }

    /// Crouches, if it stands under a roof that is low enough to need that and high enough for it.
    fn fits_crouched(&mut self) -> bool {
        self.state.is_crouching = true;
        let fits = self.fits_at(self.state.center) && self.find_ground().is_some();
        self.state.is_crouching = fits;
        fits
    }
}

/// The ground that `feet` are just under, and were meant to be on. Surface gravity pulls from both
/// sides, so there it would stand upside down.
fn ground_over(feet: Vec3, radius: f32, config: &MotorConfig, context: &Context) -> Option<Hit> {
    /// Feet may be behind any mesh by this share of the radius.
    const SUNK: f32 = 0.125;
    /// Deeper than that, the mesh must be level to within this cosine, and closed.
    const LEVEL: f32 = 0.7;
    let (surface, layers) = (context.surface, config.layers);
    let hit = surface.nearest(feet, 0.5 * config.height, layers).filter(|hit| hit.from_behind)?;
    let facing_up = -context.gravity.pull(hit.point, None).up()?.dot(hit.face_normal);
    match hit.distance <= SUNK * radius {
        true => facing_up > 0.0,
        false => facing_up > LEVEL && is_closed_behind(hit, feet, context, layers),
    }
    .then_some(hit)
}

/// Whether `point`, which is behind the face at `near`, is inside a closed mesh: a ray that leads
/// away from that face meets the back of another face of the same body.
fn is_closed_behind(near: Hit, point: Vec3, context: &Context, layers: Layers) -> bool {
    let far = context.surface.cast_ray(Ray::new(point, near.normal, f32::MAX), layers);
    far.is_some_and(|far| far.from_behind && far.piece.body == near.piece.body)
}
