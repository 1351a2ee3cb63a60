use std::time::Duration;

use crate::jobs::{Activity, JobList, Jobs, SessionId};
use crate::slices::{pause_if_due, slice_stop};

async fn use_up_slice() {
    while !slice_stop().is_due() {
        std::thread::yield_now();
    }
    pause_if_due().await;
}

#[test]
fn slices_of_several_jobs_take_turns_and_each_result_names_its_session() {
    let mut jobs = Jobs::default();
    let mut list = JobList::default();
    let sessions = [SessionId::default(), SessionId::default()];
    for (session, slices) in sessions.into_iter().zip([3, 1]) {
        list.push(jobs.start(session, Activity::Working, async move {
            for _ in 1..slices {
                use_up_slice().await;
            }
            Ok(slices)
        }));
    }
    let mut finished = Vec::new();
    while jobs.has_work() {
        jobs.work_for(Duration::ZERO);
        if let Some((session, result)) = list.take_finished() {
            finished.push((session, result.unwrap()));
        }
    }
    assert_eq!(finished, [(sessions[1], 1), (sessions[0], 3)]);
    assert!(!jobs.is_under_way(Activity::Working));
}

#[test]
fn a_cancelled_job_gives_nothing_and_leaves_other_sessions_alone() {
    let mut jobs = Jobs::default();
    let sessions = [SessionId::default(), SessionId::default()];
    let [cancelled, kept] =
        sessions.map(|session| jobs.start(session, Activity::Reading, async { Ok(()) }));
    jobs.work_for(Duration::MAX);
    jobs.cancel(sessions[0], &Activity::CANCELLABLE);
    assert!(cancelled.take_result().is_none());
    assert!(kept.take_result().is_some());
}

#[test]
fn a_panic_becomes_an_error() {
    let mut jobs = Jobs::default();
    let job = jobs.start::<()>(SessionId::default(), Activity::Working, async {
        panic!("a fault")
    });
    jobs.work_for(Duration::MAX);
    assert!(
        job.take_result()
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("a fault")
    );
}
