//! Choosing how to draw: with the system's modern interface, or else with OpenGL. And choosing
//! again when the graphics card fails, as it does when its driver is reset.

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use bevy::prelude::{Resource, World, error};
use bevy::render::error_handler::{RenderError, RenderErrorPolicy};
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::utils::default;
use bevy::winit::DisplayHandleWrapper;
use web_time::Instant;
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor, RequestAdapterOptions};
use winit::event_loop::OwnedDisplayHandle;

use crate::app::base::Inbox;
use crate::app::files::QuitCommand;

/// This system's modern interfaces, with their names.
const MODERN: &[(Backends, &str)] = if cfg!(target_os = "macos") {
    &[(Backends::METAL, "Metal")]
} else if cfg!(windows) {
    &[
        (Backends::VULKAN, "Vulkan"),
        (Backends::DX12, "Direct3D 12"),
    ]
} else {
    &[(Backends::VULKAN, "Vulkan")]
};

/// Every Mac has Metal.
const HAS_OPENGL: bool = !cfg!(target_os = "macos");

/// The error says what was tried. `WGPU_BACKEND` narrows the choice.
pub fn choose(display: OwnedDisplayHandle) -> anyhow::Result<RenderCreation> {
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    let mut tried = Vec::new();
    for &(backends, name) in MODERN {
        if !allowed.contains(backends) {
            continue;
        }
        if has_adapter(backends) {
            let backends = Some(backends);
            return Ok(WgpuSettings {
                backends,
                ..default()
            }
            .into());
        }
        tried.push(name);
    }
    if HAS_OPENGL && allowed.contains(Backends::GL) {
        if let Some(opengl) = start_opengl(display) {
            return Ok(opengl);
        }
        tried.push("OpenGL");
    }
    if tried.is_empty() {
        bail!("WGPU_BACKEND names no way of drawing that this system has");
    }
    bail!("no graphics driver works (tried {})", tried.join(", then "))
}

/// Drawing that fails again this soon after a fresh start will go on failing.
const LEAST_TIME_BETWEEN_FAILURES: Duration = Duration::from_secs(10);

#[derive(Resource, Clone, Copy)]
enum LastFailure {
    RecoveredAt(Instant),
    GivenUp,
}

/// Starts drawing afresh. If that cannot help, Petri stores every board and ends.
pub fn recover(failure: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let may_help = match world.get_resource::<LastFailure>() {
        None => true,
        Some(LastFailure::RecoveredAt(time)) => time.elapsed() >= LEAST_TIME_BETWEEN_FAILURES,
        Some(LastFailure::GivenUp) => return RenderErrorPolicy::StopRendering,
    };
    let display = world.resource::<DisplayHandleWrapper>().0.clone();
    if may_help && let Ok(creation) = choose(display) {
        world.insert_resource(LastFailure::RecoveredAt(Instant::now()));
        return RenderErrorPolicy::Recover(creation);
    }
    error!(
        "Petri can no longer draw ({:?}), and ends. Its tabs are kept.",
        failure.ty
    );
    world.insert_resource(LastFailure::GivenUp);
    world.resource_mut::<Inbox>().send(QuitCommand::Terminate);
    RenderErrorPolicy::StopRendering
}

fn has_adapter(backends: Backends) -> bool {
    let instance = Instance::new(InstanceDescriptor {
        backends,
        ..InstanceDescriptor::new_without_display_handle_from_env()
    });
    block_on(instance.request_adapter(&default())).is_ok()
}

/// OpenGL can draw in a window only if it is given the display at the start. Bevy does not do that,
/// so the device is made here.
fn start_opengl(display: OwnedDisplayHandle) -> Option<RenderCreation> {
    let instance = Instance::new(InstanceDescriptor {
        backends: Backends::GL,
        ..InstanceDescriptor::new_with_display_handle_from_env(Box::new(display))
    });
    let adapter = block_on(instance.request_adapter(&RequestAdapterOptions::default())).ok()?;
    let wanted = DeviceDescriptor {
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
