//! Choosing how to draw: with the system's modern interface, or else with OpenGL.

use std::sync::Arc;

use anyhow::bail;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::utils::default;
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor, RequestAdapterOptions};
use winit::event_loop::OwnedDisplayHandle;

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
