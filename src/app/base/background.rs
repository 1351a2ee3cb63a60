//! Who does the slices of background work: Bevy's task pools. In a browser those have no threads of
//! their own, and the slices are done between frames.

use std::sync::Arc;

use bevy::app::TaskPoolPlugin;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, IoTaskPool};

use super::frame::AppSystems;
use super::frames_needed::{AddFrameNeed, NextFrame};
use super::sessions::Sessions;
use crate::jobs::{Activity, Jobs, Work};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Background>().init_resource::<Waker>();
    app.add_systems(Update, dispatch_work.in_set(AppSystems::Dispatch));
    app.add_frame_need(show_progress);
}

fn show_progress(world: &World) -> NextFrame {
    let session = world.resource::<Sessions>().shown().id();
    let mut awaited = world.resource::<Background>().awaited(session);
    NextFrame::AtOnce.only_if(awaited.any(|activity| activity != Activity::ChoosingFile))
}

/// Even on two cores, a long census must not hold up the engine, nor an open file dialog the autosave.
pub fn task_pools() -> TaskPoolPlugin {
    let mut plugin = TaskPoolPlugin::default();
    plugin.task_pool_options.async_compute.min_threads = 4;
    plugin.task_pool_options.async_compute.on_thread_spawn = Some(Arc::new(give_way));
    plugin.task_pool_options.io.min_threads = 4;
    plugin
}

/// Lets the threads that draw the window go before this one, and before any that it starts. Only
/// Linux gives each thread a niceness of its own.
fn give_way() {
    // Without it the window only answers more slowly.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Background(Jobs);

/// Wakes a sleeping window, from any thread.
#[derive(Resource, Clone)]
pub struct Waker(pub Arc<dyn Fn() + Send + Sync>);

impl Default for Waker {
    fn default() -> Self {
        Self(Arc::new(|| {}))
    }
}

impl Waker {
    pub fn wake(&self) {
        (self.0)();
    }
}

fn dispatch_work(mut jobs: ResMut<Background>, waker: Res<Waker>) {
    while let Some(work) = jobs.take_work() {
        let waits = work.activity().waits();
        let task = do_work(work, waker.clone());
        if waits {
            IoTaskPool::get().spawn(task).detach();
        } else {
            AsyncComputeTaskPool::get().spawn(task).detach();
        }
    }
}

async fn do_work(mut work: Work, waker: Waker) {
    next_turn().await;
    while work.run_slice() {
        next_turn().await;
    }
    // A window whose engine is at work is awake, and paces its own frames.
    if !matches!(work.activity(), Activity::Advancing | Activity::Freeing) {
        waker.wake();
    }
}

/// Lets other work go first. In a browser that includes input and the next frame.
async fn next_turn() {
    #[cfg(browser)]
    crate::page::next_turn().await;
    #[cfg(not(browser))]
    bevy::tasks::futures_lite::future::yield_now().await;
}
