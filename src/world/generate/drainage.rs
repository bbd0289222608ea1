//! Where rain runs: a tree of cells that leads from every place down to the sea.

use super::field::{Field, NEIGHBOURS};
use super::noise::Seed;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

/// A cell of land and the neighbour that it drains into.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    /// In paces.
    pub length: f32,
}

/// The links of all land, each after the one that it drains into.
pub struct Drainage {
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, PartialEq)]
enum Flood {
    Dry,
    Queued,
    Drained,
}

impl Drainage {
    /// Floods `ground` from the sea, which is all at or below zero, so that a hollow drains over its lowest pass.
    pub fn new(ground: &Field, seed: Seed) -> Self {
        let Field { lattice, values: heights } = ground;
        let around = |address: usize| {
            let (x, y) = lattice.cell(address);
            NEIGHBOURS.map(|(dx, dy)| lattice.size.address(x + dx, y + dy))
        };
        // Positive floats sort as their bits do, and the address settles ties.
        let key = |address: usize| Reverse((u64::from(heights[address].to_bits()) << 32) | address as u64);
        let mut flood: Vec<_> = heights.iter().map(|&it| if it > 0.0 { Flood::Dry } else { Flood::Drained }).collect();
        let mut queue = BinaryHeap::new();
        for address in 0..heights.len() {
            if flood[address] == Flood::Dry && around(address).iter().any(|&next| flood[next] == Flood::Drained) {
                flood[address] = Flood::Queued;
                queue.push(key(address));
            }
        }

        let mut links = Vec::with_capacity(heights.len());
        while let Some(Reverse(lowest)) = queue.pop() {
            let from = lowest as u32 as usize;
            // The steepest way alone would run in straight lines along the eight directions.
            let whims = seed.pick(from as u64).0.to_le_bytes();
            let (mut best, mut link) = (f32::MIN, None);
            for (direction, to) in around(from).into_iter().enumerate() {
                if flood[to] == Flood::Dry {
                    flood[to] = Flood::Queued;
                    queue.push(key(to));
                } else if flood[to] == Flood::Drained {
                    let length = lattice.spacing * if direction < 4 { 1.0 } else { SQRT_2 };
                    let pull = (heights[from] - heights[to].max(0.0)) / length * (f32::from(whims[direction]) + 90.0);
                    if pull > best {
                        (best, link) = (pull, Some(Link { from: from as u32, to: to as u32, length }));
                    }
                }
            }
            flood[from] = Flood::Drained;
            links.extend(link);
        }
        Self { links }
    }

    /// How much passes through each cell, given how much falls on each.
    pub fn gather(&self, mut rain: Vec<f32>) -> Vec<f32> {
        self.links.iter().rev().for_each(|link| rain[link.to as usize] += rain[link.from as usize]);
        rain
    }
}
