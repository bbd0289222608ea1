//! Pacing by the clock. Vertical sync may be absent, or at any rate.

use std::sync::Arc;
use std::time::{Duration, Instant};
use voxel13h::Shot;
use voxel13h::check::Take;
use voxel13h::math::Fixed;

/// After a longer stall the flight goes on from where it was, rather than rushing to catch up.
const MOST_LAG: Duration = Duration::from_millis(200);
/// Input and fades are looked at this often, however slow the ticks are.
const LONGEST_SLEEP: Duration = Duration::from_millis(16);

pub struct Clock {
    next_tick: Instant,
    tick_length: Duration,
    /// Set while frames follow the monitor's refresh rather than the ticks.
    next_frame: Option<Instant>,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { next_tick: now, tick_length: LONGEST_SLEEP, next_frame: None }
    }

    pub fn tick_is_due(&self, now: Instant) -> bool {
        now >= self.next_tick
    }

    pub fn ticked(&mut self, now: Instant, length: Duration) {
        let on_time = self.next_tick <= now && now - self.next_tick <= MOST_LAG;
        self.next_tick = if on_time { self.next_tick } else { now } + length;
        self.tick_length = length;
    }

    /// Keeps the next tick away, for a pause.
    pub fn hold(&mut self, now: Instant) {
        self.next_tick = now + LONGEST_SLEEP;
    }

    /// With a monitor's `refresh`, true once in each. Without one, a frame may follow any tick.
    pub fn frame_is_due(&mut self, now: Instant, refresh: Option<Duration>) -> bool {
        let planned = self.next_frame.unwrap_or(now);
        let due = now >= planned;
        self.next_frame = refresh.map(|refresh| if due { (planned + refresh).max(now) } else { planned });
        due || refresh.is_none()
    }

    /// The shot of this instant, so that motion is even on a monitor of any rate. It is one tick behind.
    pub fn between(&self, earlier: &Take, latest: &Take, now: Instant) -> Shot {
        let stage = latest.segment.renderer.stage();
        let follows = earlier.shot.tick.wrapping_add(1) == latest.shot.tick;
        if !follows || !Arc::ptr_eq(stage, earlier.segment.renderer.stage()) {
            return latest.shot;
        }
        let left = self.next_tick.saturating_duration_since(now).div_duration_f64(self.tick_length).min(1.0);
        let amount = Fixed::from_f64(1.0 - left).unwrap_or(Fixed::ONE);
        Shot { camera: earlier.shot.camera.toward(latest.shot.camera, amount, stage.mode()), ..latest.shot }
    }

    /// Sleeps until there is something to do.
    pub fn idle(&self) {
        let wake = self.next_frame.unwrap_or(self.next_tick);
        std::thread::sleep(
            wake.saturating_duration_since(Instant::now()).min(LONGEST_SLEEP + Duration::from_millis(1)),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many ticks and frames ten seconds hold when the loop wakes every millisecond.
    fn counts(refresh: Duration, stall: Duration) -> (u32, u32) {
        let start = Instant::now();
        let (mut clock, mut ticks, mut frames) = (Clock::new(start), 0, 0);
        for millisecond in 0..10_000 {
            let now =
                start + Duration::from_millis(millisecond) + if millisecond >= 5000 { stall } else { Duration::ZERO };
            while clock.tick_is_due(now) {
                clock.ticked(now, Duration::from_secs(1) / 70);
                ticks += 1;
            }
            frames += u32::from(clock.frame_is_due(now, Some(refresh)));
        }
        (ticks, frames)
    }

    #[test]
    fn ticks_keep_their_rate_on_any_monitor() {
        assert_eq!(counts(Duration::from_secs(1) / 60, Duration::ZERO), (700, 600));
        assert_eq!(counts(Duration::from_secs(1) / 144, Duration::ZERO), (700, 1440));
    }

    #[test]
    fn a_long_stall_is_not_caught_up() {
        assert_eq!(counts(Duration::from_secs(1) / 60, Duration::from_secs(60)).0, 700);
    }
}
