//! Splitting the ground into zones, within each of which a walker can come and go.

use super::Reach;

/// The strongly connected components of a walker's ways.
pub(in crate::check) struct Zones {
    /// For each spot, the index of its zone.
    of_spot: Vec<u32>,
    pub(in crate::check) members: Vec<Vec<u32>>,
}

const NONE: u32 = u32::MAX;

impl Zones {
    /// About how large a zone is, in m².
    pub(in crate::check) fn area(&self, reach: &Reach, zone: usize) -> f32 {
        self.members[zone].iter().map(|&spot| reach.spot(spot).width.powi(2)).sum()
    }

    /// Whether all of a zone has been explored, and no way leads out of it.
    pub(in crate::check) fn is_closed(&self, reach: &Reach, zone: usize) -> bool {
        self.members[zone].iter().all(|&spot| {
            reach.is_explored(spot) && reach.next(spot).all(|next| self.zone(next) == Some(zone))
        })
    }

    /// Tarjan's algorithm, with a stack of its own: a planet's walk would overflow the thread's.
    pub(in crate::check) fn of(reach: &Reach) -> Self {
        let count = reach.spots().len();
        let mut zones = Self { of_spot: vec![NONE; count], members: Vec::new() };
        let (mut order, mut lowest) = (vec![NONE; count], vec![NONE; count]);
        let (mut open, mut walk, mut found) = (Vec::new(), Vec::new(), 0);
        for root in 0..count as u32 {
            let mut arriving = Some(root).filter(|&root| order[root as usize] == NONE);
            loop {
                if let Some(spot) = arriving.take() {
                    (order[spot as usize], lowest[spot as usize]) = (found, found);
                    found += 1;
                    walk.push((spot as usize, open.len(), reach.next(spot)));
                    open.push(spot);
                }
                let Some(&mut (spot, depth, ref mut ways)) = walk.last_mut() else { break };
                match ways.next().map(|next| next as usize) {
                    Some(next) if order[next] == NONE => arriving = Some(next as u32),
                    Some(next) if zones.of_spot[next] == NONE => {
                        lowest[spot] = lowest[spot].min(order[next])
                    }
                    Some(_) => {}
                    None => {
                        walk.pop();
                        if lowest[spot] == order[spot] {
                            zones.add(open.split_off(depth));
                        } else if let Some(&(parent, ..)) = walk.last() {
                            lowest[parent] = lowest[parent].min(lowest[spot]);
                        }
                    }
                }
            }
        }
        zones
    }

    /// The zone of a spot, unless that was found later.
    pub(in crate::check) fn zone(&self, spot: u32) -> Option<usize> {
        self.of_spot.get(spot as usize).map(|&zone| zone as usize)
    }

    /// Whether any ways lead from one spot to the other.
    pub(in crate::check) fn leads(&self, reach: &Reach, from: u32, to: u32) -> bool {
        let mut seen = vec![false; self.members.len()];
        let mut open: Vec<usize> = self.zone(from).into_iter().collect();
        while let Some(zone) = open.pop() {
            if Some(zone) == self.zone(to) {
                return true;
            }
            let exits = self.members[zone].iter().flat_map(|&spot| reach.next(spot));
            open.extend(
                exits
                    .filter_map(|next| self.zone(next))
                    .filter(|&next| !std::mem::replace(&mut seen[next], true)),
            );
        }
        false
    }

    fn add(&mut self, spots: Vec<u32>) {
        spots.iter().for_each(|&spot| self.of_spot[spot as usize] = self.members.len() as u32);
        self.members.push(spots);
    }
}
