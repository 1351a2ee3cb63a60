//! Long work that can pause, and so be done in slices.
//!
//! Such work is an `async fn` that awaits [`pause_if_due`] between its steps. It waits for nothing
//! else, so it needs no executor: [`run_slice`] polls it, and it runs until the slice's [`Stop`]
//! falls due. To cancel it, drop it.
//!
//! A lock must not be held across a pause, since other work may then run on the same thread. The
//! compiler sees to that: a job must be `Send`, which a lock's guard is not.

use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use web_time::Instant;

use crate::board::{Board, BoardError, Pattern, Soup};
use crate::engine::{
    Engine, EngineError, EngineKind, MIN_ADVANCE_TIME, Resources, Stop, new_engine,
};

const STEPS_PER_CHECK: usize = 1024;

thread_local! {
    /// Ends the slice that this thread is doing.
    static SLICE_STOP: RefCell<Stop> = RefCell::default();
}

/// Is shown an engine after every advance.
pub type Observer<'a> = &'a mut (dyn FnMut(&mut dyn Engine) + Send);

/// Carries `work` on until it ends, or until its first pause after `stop` has fallen due.
pub fn run_slice<W: Future + ?Sized>(work: Pin<&mut W>, stop: &Stop) -> Poll<W::Output> {
    let outer_stop = SLICE_STOP.replace(stop.clone());
    let outcome = work.poll(&mut Context::from_waker(Waker::noop()));
    SLICE_STOP.set(outer_stop);
    outcome
}

/// Does `work` here and now, and gives it up if `stop` falls due first.
pub fn run_until<W: Future>(work: W, stop: &Stop) -> Option<W::Output> {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = run_slice(work.as_mut(), stop) {
            return Some(result);
        }
        if stop.is_due() {
            return None;
        }
    }
}

/// Does all of `work` here and now.
pub fn finish<W: Future>(work: W) -> W::Output {
    run_until(work, &Stop::default()).expect("this stop never falls due")
}

/// What ends the present slice.
pub fn slice_stop() -> Stop {
    SLICE_STOP.with_borrow(Stop::clone)
}

/// Waits for the next slice, if this one is over.
pub async fn pause_if_due() {
    let mut must_pause = SLICE_STOP.with_borrow(Stop::is_due);
    poll_fn(|_| {
        if std::mem::take(&mut must_pause) {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    })
    .await;
}

/// Like [`pause_if_due`], for the `step`th of many steps that are too small to read the clock for.
pub async fn pause_now_and_then(step: usize) {
    if step % STEPS_PER_CHECK == STEPS_PER_CHECK - 1 {
        pause_if_due().await;
    }
}

/// Gives `work` up once it has taken `time`. The time between its slices does not count.
pub async fn within<W: Future>(time: Duration, work: W) -> Option<W::Output> {
    let mut work = pin!(work);
    let mut time_left = time;
    poll_fn(|_| {
        let began = Instant::now();
        let outcome = run_slice(work.as_mut(), &slice_stop().within(time_left));
        time_left = time_left.saturating_sub(began.elapsed());
        match outcome {
            Poll::Ready(result) => Poll::Ready(Some(result)),
            Poll::Pending if time_left.is_zero() => Poll::Ready(None),
            Poll::Pending => Poll::Pending,
        }
    })
    .await
}

/// Advances an engine by exactly `generations`.
pub async fn advance(engine: &mut dyn Engine, generations: u128) -> Result<(), EngineError> {
    advance_observed(engine, generations, &mut |_| {}).await
}

/// Like [`advance`], and shows the engine to `observe` after each slice, even one that fails.
pub async fn advance_observed(
    engine: &mut dyn Engine,
    generations: u128,
    observe: Observer<'_>,
) -> Result<(), EngineError> {
    let target = engine.target(generations)?;
    while engine.generation() < target {
        let stop = slice_stop().at_least(MIN_ADVANCE_TIME);
        let outcome = engine.advance(target - engine.generation(), &stop);
        observe(engine);
        outcome?;
        pause_if_due().await;
    }
    Ok(())
}

/// [`Board::advanced`], with pauses.
pub async fn advanced(board: &Board, generations: u128) -> Result<Board, EngineError> {
    let mut engine = new_engine(EngineKind::Auto, Resources::default())?;
    engine.load(board)?;
    pause_if_due().await;
    advance(engine.as_mut(), generations).await?;
    engine.board()
}

/// [`Soup::pattern`], with pauses.
pub async fn mixed(soup: &Soup) -> Result<Pattern, BoardError> {
    let mut blocks = Vec::new();
    for band in soup.noise()? {
        blocks.extend(band);
        pause_if_due().await;
    }
    Ok(soup.joined(blocks))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{soup, with_every_pause};

    async fn count_to(last: u64) -> u64 {
        for _ in 0..last {
            pause_if_due().await;
        }
        last
    }

    #[test]
    fn work_pauses_only_when_its_stop_is_due() {
        assert_eq!(with_every_pause(count_to(5)), (5, 5));
        let stop = Stop::default();
        assert_eq!(run_slice(pin!(count_to(5)), &stop), Poll::Ready(5));
        stop.request();
        assert_eq!(run_until(count_to(5), &stop), None);
    }

    #[test]
    fn work_that_is_finished_inside_a_slice_leaves_that_slice_its_stop() {
        let work = async { finish(count_to(5)) + count_to(2).await };
        assert_eq!(with_every_pause(work), (7, 2));
    }

    #[test]
    fn a_time_limit_outlasts_slices_and_gives_up_when_it_is_spent() {
        let patient = within(Duration::MAX, count_to(5));
        assert_eq!(with_every_pause(patient), (Some(5), 5));
        assert_eq!(finish(within(Duration::ZERO, count_to(5))), None);
    }

    #[test]
    fn every_engine_gets_on_although_each_slice_is_over_at_once() {
        let board = soup(64, 64, 1, "B3/S23");
        let expected = board.advanced(500).unwrap();
        for kind in [EngineKind::Auto, EngineKind::Tiles, EngineKind::HashLife] {
            let mut engine = new_engine(kind, Resources::default()).unwrap();
            engine.load(&board).unwrap();
            let (outcome, pauses) = with_every_pause(advance(engine.as_mut(), 500));
            outcome.unwrap();
            assert!(pauses > 0);
            assert_eq!(engine.board().unwrap(), expected);
        }
    }

    #[test]
    fn a_soup_is_mixed_a_band_at_a_time() {
        let soup = Soup {
            height: 320,
            ..Soup::default()
        };
        let (pattern, pauses) = with_every_pause(mixed(&soup));
        assert_eq!(pattern.unwrap(), soup.pattern().unwrap());
        assert_eq!(pauses, 10);
    }
}
