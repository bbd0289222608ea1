//! The demo's pilot. It tries a fan of courses, and takes one that runs low between high ground.

use super::glider::{Demand, Glider, ease};
use super::survey::{Survey, along};
use crate::world::MapSize;
use std::f64::consts::TAU;

/// Cells a second.
pub(super) const CRUISE: f64 = 46.0;
/// Cells between the points of a course.
const SPACING: f64 = 12.0;
const POINTS: usize = 22;
/// A course bends over this many points, and then runs straight.
const BEND_POINTS: usize = 8;
/// The steepest climb that a plan may need, as rise over run.
const CLIMB: f64 = 0.3;
/// Seconds between plans.
const PLANNING: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Autopilot {
    /// Seconds since it took over.
    clock: f64,
    next_plan: f64,
    /// Where it would go over flat land. Holding to this keeps it from circling in a bowl.
    bearing: f64,
    /// How far the planned course turns in all.
    bend: f64,
    /// The same, eased, so that a change of plan does not jerk.
    flown_bend: f64,
    height: f64,
}

/// The points of a course, each with its heading.
fn course(mut place: [f64; 2], mut heading: f64, bend: f64) -> impl Iterator<Item = ([f64; 2], f64)> {
    (0..POINTS).map(move |point| {
        if point < BEND_POINTS {
            heading += bend / BEND_POINTS as f64;
        }
        place = along(place, heading, SPACING);
        (place, heading)
    })
}

/// How dull or hard a course is: low ground is cheap, and so is ground with something to see on either side.
fn cost(survey: &Survey, course: impl Iterator<Item = ([f64; 2], f64)>) -> f64 {
    let point_cost = |(number, (place, heading)): (usize, ([f64; 2], f64))| {
        let ground = survey.peak_around(place);
        let beside = |distance| (survey.peak(along(place, heading + TAU / 4.0, distance)) - ground).clamp(0.0, 45.0);
        let scenery = beside(48.0) + beside(-48.0) + 0.5 * (beside(100.0) + beside(-100.0));
        (ground - 0.3 * scenery) * (1.3 - 0.6 * number as f64 / POINTS as f64)
    };
    course.enumerate().map(point_cost).sum::<f64>() / POINTS as f64
}

/// The height from which a course can be flown `clearance` over the ground without a steep climb.
fn safe_height(survey: &Survey, place: [f64; 2], course: impl Iterator<Item = ([f64; 2], f64)>, clearance: f64) -> f64 {
    let needed = |(number, (place, _))| survey.peak_around(place) - CLIMB * SPACING * (number as f64 - 2.0).max(0.0);
    (course.enumerate().map(needed).fold(survey.peak_around(place), f64::max) + clearance).min(survey.ceiling)
}

/// The height to keep over the ground. It swells now and then, for a wide view between the low passes.
fn clearance(survey: &Survey, clock: f64) -> f64 {
    let swell = 0.5 + 0.5 * libm::cos(clock * TAU / 52.0 + 1.1);
    20.0 + swell * swell * (14.0 + 0.3 * survey.summit).min(70.0)
}

/// The place, heading and height of the best opening view: low ground ahead, and high ground beyond it.
pub(super) fn opening(survey: &Survey, size: MapSize) -> ([f64; 2], f64, f64) {
    let centre = [size.width() as f64 / 2.0, size.height() as f64 / 2.0];
    let mut best = (f64::INFINITY, centre, TAU / 4.0);
    for (x, y, turn) in (0..8).flat_map(|x| (0..8).flat_map(move |y| (0..12).map(move |turn| (x, y, turn)))) {
        let place = [centre[0] * (1.0 + f64::from(x) / 4.0), centre[1] * (1.0 + f64::from(y) / 4.0)];
        let heading = TAU * (0.25 + f64::from(turn) / 12.0);
        let fan = [-0.4, -0.2, 0.0, 0.2, 0.4].into_iter();
        let backdrop: f64 = fan
            .flat_map(|aside| [260.0, 340.0, 420.0].map(|far| survey.peak(along(place, heading + aside, far))))
            .sum();
        let cost = cost(survey, course(place, heading, 0.0)) + 0.3 * survey.peak_around(place) - 0.5 * backdrop / 15.0;
        if cost < best.0 {
            best = (cost, place, heading);
        }
    }
    let (_, place, heading) = best;
    (place, heading, safe_height(survey, place, course(place, heading, 0.0), clearance(survey, 0.0)))
}

impl Autopilot {
    pub fn new(heading: f64) -> Self {
        Self { clock: 0.0, next_plan: 0.0, bearing: heading, bend: 0.0, flown_bend: 0.0, height: 0.0 }
    }

    pub fn fly(&mut self, glider: &Glider, elapsed: f64) -> Demand {
        self.clock += elapsed;
        // Two slow waves that never line up, so that the route does not repeat.
        self.bearing += elapsed * (0.05 * libm::sin(self.clock / 11.0) + 0.035 * libm::sin(self.clock / 29.3));
        if self.clock >= self.next_plan {
            self.next_plan = self.clock + PLANNING;
            self.plan(glider);
        }
        ease(&mut self.flown_bend, self.bend, 0.7, elapsed);
        let shortfall = self.height - glider.height;
        // It slows for a wall, which buys the time to climb it.
        let speed = CRUISE * (1.0 - (shortfall - 10.0) / 50.0).clamp(0.35, 1.1);
        let turn_rate = self.flown_bend * CRUISE / (SPACING * BEND_POINTS as f64);
        Demand { turn_rate, climb_rate: (shortfall * 0.7).clamp(-9.0, 30.0), speed }
    }

    fn plan(&mut self, glider: &Glider) {
        let survey = &*glider.survey;
        let mut best = (f64::INFINITY, 0.0);
        for bend in (-8..=8).map(|number| f64::from(number) * 0.14) {
            let astray = 1.0 - libm::cos(glider.heading + bend - self.bearing);
            let manners = 3.0 * bend * bend + 4.0 * (bend - self.flown_bend).abs() + 9.0 * astray;
            let cost =
                cost(survey, course(glider.place, glider.heading, bend)) + manners * (0.2 + survey.summit / 170.0);
            if cost < best.0 {
                best = (cost, bend);
            }
        }
        self.bend = best.1;
        let flown = course(glider.place, glider.heading, self.flown_bend);
        self.height = safe_height(survey, glider.place, flown, clearance(survey, self.clock));
    }
}
