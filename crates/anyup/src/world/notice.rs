//! Events as one flat kind of record, for hosts in other languages.

use glam::Vec3;

use super::{Event, Handle, World};
use crate::surface::Impact;

/// One thing that happened to one mover in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    /// What happened, which says what the other fields mean.
    pub kind: NoticeKind,
    /// The mover that it happened to.
    pub mover: Handle,
    /// The ground, the other mover or the trigger, if there is one and it is still here.
    pub other: Option<Handle>,
    /// Where the two touched, if they did.
    pub point: Vec3,
    /// The unit direction in which the mover was pushed, if it was.
    pub normal: Vec3,
    /// How fast the two were closing, in m/s.
    pub speed: f32,
    /// The seconds of a lap, the health that was lost, or the number of blades that were cut.
    pub amount: f32,
}

/// What a [`Notice`] is of. Each keeps its number for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// It came down on the ground.
    Landed = 0,
    /// It left the ground.
    LeftGround = 1,
    /// It jumped.
    Jumped = 2,
    /// It began a dash.
    Dashed = 3,
    /// It ran into a wall. For a prop, it hit anything.
    HitWall = 4,
    /// Its head met something.
    HitCeiling = 5,
    /// It presses on a wall or a ceiling. This comes in every tick that it does.
    Pushed = 6,
    /// A spring threw it.
    Bounced = 7,
    /// Another field has it now, or none does.
    ChangedField = 8,
    /// It began or ended a move, such as climbing.
    ChangedMode = 9,
    /// It is squeezed into less room than it needs.
    Crushed = 10,
    /// It is on a boost pad.
    OnPad = 11,
    /// It lost health.
    Damaged = 12,
    /// It lost the last of its health.
    Wrecked = 13,
    /// A prop stopped moving.
    CameToRest = 14,
    /// It touched another mover. Each of the two gets one of these.
    Contact = 15,
    /// It completed a lap.
    Lap = 16,
    /// It finished the race.
    Finished = 17,
    /// It was put back on the route.
    Respawned = 18,
    /// It cut the course.
    CutCourse = 19,
    /// Its time to finish in ran out.
    TimedOut = 20,
    /// It came into a trigger.
    Entered = 21,
    /// It left a trigger.
    Exited = 22,
    /// It took a pickup, or was the first to reach a goal.
    Reached = 23,
    /// Its swing cut grass about the point.
    Harvest = 24,
}

impl Notice {
    fn new(kind: NoticeKind, mover: Handle, other: Option<Handle>) -> Self {
        Self { kind, mover, other, point: Vec3::ZERO, normal: Vec3::ZERO, speed: 0.0, amount: 0.0 }
    }
}

impl World {
    /// Visits all that its [`events`](Self::events) hold, one thing at a time.
    pub fn notices(&self, mut visit: impl FnMut(Notice)) {
        use NoticeKind as Kind;
        let mut list = |mover,
                        impacts: &[(Kind, Option<Impact>)],
                        amounts: &[(Kind, Option<f32>)],
                        flags: &[(Kind, bool)]| {
            for &(kind, impact) in impacts {
                if let Some(Impact { body, point, normal, speed }) = impact {
                    visit(Notice {
                        point,
                        normal,
                        speed,
                        ..Notice::new(kind, mover, self.handle(body))
                    });
                }
            }
            for &(kind, amount) in amounts {
                amount
                    .into_iter()
                    .for_each(|amount| visit(Notice { amount, ..Notice::new(kind, mover, None) }));
            }
            flags
                .iter()
                .filter(|(_, happened)| *happened)
                .for_each(|&(kind, _)| visit(Notice::new(kind, mover, None)));
        };
        for event in self.events() {
            match *event {
                Event::Walker { walker, events: it } => list(
                    walker,
                    &[
                        (Kind::Landed, it.landed),
                        (Kind::HitWall, it.hit_wall),
                        (Kind::HitCeiling, it.hit_ceiling),
                        (Kind::Pushed, it.pushed),
                        (Kind::Bounced, it.bounced),
                    ],
                    &[],
                    &[
                        (Kind::Jumped, it.jumped.is_some()),
                        (Kind::LeftGround, it.left_ground),
                        (Kind::Dashed, it.dashed),
                        (Kind::ChangedField, it.changed_field),
                        (Kind::ChangedMode, it.changed_mode),
                        (Kind::Crushed, it.crushed),
                    ],
                ),
                Event::Racer { racer, events: it } => list(
                    racer,
                    &[
                        (Kind::Landed, it.landed),
                        (Kind::HitWall, it.hit_wall),
                        (Kind::Pushed, it.pushed),
                    ],
                    &[(Kind::Damaged, (it.damage > 0.0).then_some(it.damage))],
                    &[
                        (Kind::LeftGround, it.left_ground),
                        (Kind::OnPad, it.on_pad),
                        (Kind::Wrecked, it.wrecked),
                        (Kind::Crushed, it.crushed),
                    ],
                ),
                Event::Prop { prop, events: it } => list(
                    prop,
                    &[(Kind::HitWall, it.hit)],
                    &[],
                    &[(Kind::CameToRest, it.came_to_rest)],
                ),
                Event::Race { racer, events: it } => list(
                    racer,
                    &[],
                    &[(Kind::Lap, it.lap_time)],
                    &[
                        (Kind::Finished, it.finished),
                        (Kind::CutCourse, it.cut),
                        (Kind::Respawned, it.respawned),
                        (Kind::TimedOut, it.timed_out),
                    ],
                ),
                _ => {}
            }
        }
        for event in self.events() {
            match *event {
                Event::Contact(contact) => {
                    for it in [contact.mover, contact.other]
                        .into_iter()
                        .filter_map(|it| contact.seen_by(it))
                    {
                        let touch = Notice::new(Kind::Contact, it.mover, Some(it.other));
                        visit(Notice {
                            point: it.point,
                            normal: it.normal,
                            speed: it.speed,
                            ..touch
                        });
                    }
                }
                Event::Harvest { mover, harvest } => {
                    let (point, amount) = (harvest.center, harvest.blades as f32);
                    visit(Notice { point, amount, ..Notice::new(Kind::Harvest, mover, None) });
                }
                Event::Entered { trigger, mover } => {
                    visit(Notice::new(Kind::Entered, mover, Some(trigger)))
                }
                Event::Exited { trigger, mover } => {
                    visit(Notice::new(Kind::Exited, mover, Some(trigger)))
                }
                Event::Reached { trigger, mover } => {
                    visit(Notice::new(Kind::Reached, mover, Some(trigger)))
                }
                _ => {}
            }
        }
    }
}
