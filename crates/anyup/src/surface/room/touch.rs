//! What a capsule touches, or nearly does.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::Room;
use crate::geometry::Capsule;
use crate::surface::Contact;
use crate::surface::contact::approach_from_start;
use crate::surface::piece::TOUCHING;

impl Room<'_> {
    /// Finds the [`contacts`](Self::contacts) within `margin` of `capsule`.
    pub(crate) fn touch(&mut self, capsule: Capsule, margin: f32) {
        self.cover(capsule, margin, Vec3::ZERO);
        self.find_contacts(capsule, margin);
        sort_by_depth(&mut self.shortlist.contacts);
    }

    /// The same for a capsule that is likely to ask nothing more, so that no more is gathered than
    /// this takes. The contacts are in no order until they are [shifted](Self::shift_contacts).
    /// It declines if one-way ground is near, which counts or not by the way that the capsule came.
    #[inline]
    pub(crate) fn touch_once(&mut self, capsule: Capsule, margin: f32) -> bool {
        let reach = Capsule { radius: capsule.radius + margin, ..capsule };
        if !self.shortlist.covers(reach, Vec3::ZERO) {
            self.gather(Capsule { radius: reach.radius + 2.0 * TOUCHING, ..reach });
        }
        let is_plain = !self.shortlist.has_one_way();
        if is_plain {
            self.find_contacts(capsule, margin);
        }
        is_plain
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
                let nearest = approach_from_start(piece, capsule);
                if nearest.gap <= margin {
                    contacts.push(Contact::new(piece, nearest));
                }
                1.0
            },
        ));
        if let Some(ring) = self.ring {
            contacts.retain_mut(|contact| {
                contact.seen_from_ring(capsule.radius, ring).map(|seen| *contact = seen).is_some()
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

#[inline]
fn sort_by_depth(contacts: &mut [Contact]) {
    if !contacts.is_sorted_by(|a, b| a.gap < b.gap) {
        contacts.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.piece.id.cmp(&b.piece.id)));
    }
}
