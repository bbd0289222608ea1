use crate::vga::{Frame, Mode};
use rayon::prelude::*;
use std::cell::RefCell;

thread_local! {
    static FRAME: RefCell<Option<Frame>> = const { RefCell::new(None) };
}

/// Does `work` for each item on all of rayon's threads, and hands the results to `deliver` in order.
///
/// At most `depth` items a thread are under way, so memory does not grow with their number. `work` is lent a frame to
/// draw on. An item that is an error ends the run, after all those before it were delivered.
pub fn in_order<T: Send + Sync, R: Send, E>(
    mut items: impl Iterator<Item = Result<T, E>>,
    depth: usize,
    work: impl Fn(&T, &mut Frame) -> R + Sync,
    mut deliver: impl FnMut(T, R) -> Result<(), E>,
) -> Result<(), E> {
    let work = |item: &T| {
        let mut frame = FRAME.take().unwrap_or_else(|| Frame::new(Mode::default()));
        let result = work(item, &mut frame);
        FRAME.set(Some(frame));
        result
    };
    let size = depth.max(1) * rayon::current_num_threads();
    loop {
        let mut batch = Vec::with_capacity(size);
        let read = items.by_ref().take(size).try_for_each(|item| item.map(|item| batch.push(item)));
        let results: Vec<R> = batch.par_iter().with_max_len(4).map(work).collect();
        let last = batch.len() < size;
        batch.into_iter().zip(results).try_for_each(|(item, result)| deliver(item, result))?;
        if last {
            return read;
        }
    }
}
