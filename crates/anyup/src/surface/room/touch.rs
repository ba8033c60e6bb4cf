//! What a capsule touches, or nearly does.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::Room;
use crate::geometry::{Capsule, with_best_simd};
use crate::surface::contact::approach_from_start;
use crate::surface::piece::TOUCHING;
use crate::surface::{Contact, Piece};

impl Room<'_> {
    /// Finds the [`contacts`](Self::contacts) within `margin` of `capsule`.
    pub(crate) fn touch(&mut self, capsule: Capsule, margin: f32) {
        self.ensure_gathered(capsule, margin, Vec3::ZERO);
        self.find_contacts(capsule, margin);
        sort_by_depth(&mut self.shortlist.contacts);
    }

    /// Like [`touch`](Self::touch), but it gathers with no slack, and leaves the contacts unsorted
    /// until they are [shifted](Self::shift_contacts). It returns `false` if one-way ground is near,
    /// which counts or not by the way that the capsule came.
    #[inline]
    pub(crate) fn touch_once(&mut self, capsule: Capsule, margin: f32) -> bool {
        let reach = Capsule { radius: capsule.radius + margin, ..capsule };
        let is_covered = self.shortlist.covers(reach, Vec3::ZERO);
        if !is_covered {
            self.gather(Capsule { radius: reach.radius + 2.0 * TOUCHING, ..reach });
        }
        if self.shortlist.has_one_way() {
            return false;
        }
        if is_covered {
            self.find_contacts(capsule, margin);
        } else {
            self.measure_all(capsule, margin);
        }
        true
    }

    fn find_contacts(&mut self, capsule: Capsule, margin: f32) {
        let mut contacts = std::mem::take(&mut self.shortlist.contacts);
        contacts.clear();
        let reach = Capsule { radius: capsule.radius + margin, ..capsule };
        dispatch!(Level::new(), simd => self.shortlist.visit(
            simd,
            &self.meshes,
            reach,
            Vec3::ZERO,
            #[inline(always)]
            |piece| {
                add_contact(piece, capsule, margin, &mut contacts);
                1.0
            },
        ));
        self.keep_contacts(contacts, capsule.radius);
    }

    /// The same for a shortlist that was gathered for just this, so that its planes can spare no more.
    #[inline]
    fn measure_all(&mut self, capsule: Capsule, margin: f32) {
        let mut contacts = std::mem::take(&mut self.shortlist.contacts);
        contacts.clear();
        with_best_simd(
            #[inline(always)]
            || {
                self.shortlist.visit_all(
                    &self.meshes,
                    #[inline(always)]
                    |piece| add_contact(piece, capsule, margin, &mut contacts),
                );
            },
        );
        self.keep_contacts(contacts, capsule.radius);
    }

    #[inline(always)]
    fn keep_contacts(&mut self, mut contacts: Vec<Contact>, radius: f32) {
        if let Some(ring) = self.ring {
            contacts.retain_mut(|contact| {
                contact.seen_from_ring(radius, ring).map(|seen| *contact = seen).is_some()
            });
        }
        self.shortlist.contacts = contacts;
    }

    /// Has the contacts follow a move by `travel`, which is so short that only their gaps change.
    #[inline]
    pub(crate) fn shift_contacts(&mut self, travel: Vec3) {
        let contacts = &mut self.shortlist.contacts;
        contacts.iter_mut().for_each(|contact| contact.gap += contact.normal.dot(travel));
        sort_by_depth(contacts);
    }

    /// What the last [`touch`](Self::touch) found, deepest first.
    #[inline]
    pub(crate) fn contacts(&self) -> &[Contact] {
        &self.shortlist.contacts
    }

    /// How deep the deepest of the contacts is, in metres.
    #[inline]
    pub(crate) fn overlap(&self) -> f32 {
        self.contacts().first().map_or(0.0, |deepest| -deepest.gap)
    }
}

#[inline(always)]
fn add_contact(piece: &Piece, capsule: Capsule, margin: f32, contacts: &mut Vec<Contact>) {
    let nearest = approach_from_start(piece, capsule);
    if nearest.gap <= margin {
        contacts.push(Contact::new(piece, nearest));
    }
}

#[inline]
fn sort_by_depth(contacts: &mut [Contact]) {
    let order =
        |a: &Contact, b: &Contact| a.gap.total_cmp(&b.gap).then(a.piece.id.cmp(&b.piece.id));
    if contacts.is_sorted_by(|a, b| a.gap < b.gap) {
        return;
    }
    match contacts {
        [a, b] if order(a, b).is_gt() => std::mem::swap(a, b),
        [_, _] => {}
        _ => contacts.sort_unstable_by(order),
    }
}
