//! Timing jobs against each other.

use std::time::Instant;

/// The seconds that each job takes at best. They take turns, so that a busy moment cannot favour one.
pub fn race(rounds: usize, jobs: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; jobs.len()];
    for _ in 0..rounds {
        for (best, job) in best.iter_mut().zip(jobs.iter_mut()) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}
