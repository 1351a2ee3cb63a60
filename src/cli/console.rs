//! The console on Windows. Petri is built there as a windowed program, so that Explorer opens no
//! console for it. Such a program has to ask for the console that started it.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetStdHandle, STD_ERROR_HANDLE,
};

/// Output that is redirected stays so. If no console started Petri, this does nothing.
#[expect(unsafe_code, reason = "the standard library has no such call")]
pub fn attach() {
    // SAFETY: the call takes no pointer, and fails harmlessly.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Until it is dropped, Petri has no console. Then it can print an error again.
pub struct Detached;

/// A window must not end when the console that started it is closed, nor on a Ctrl+C there.
#[expect(unsafe_code, reason = "the standard library has no such call")]
pub fn detach() -> Detached {
    // SAFETY: the call takes nothing, and fails harmlessly.
    unsafe { FreeConsole() };
    Detached
}

impl Drop for Detached {
    fn drop(&mut self) {
        attach();
    }
}

/// Shows an error in a box, if there is nowhere to print it.
#[expect(unsafe_code, reason = "the standard library has no such call")]
pub fn show_if_unseen(message: &str) {
    // SAFETY: the call takes no pointer, and the handle is only compared.
    let error_stream = unsafe { GetStdHandle(STD_ERROR_HANDLE) };
    if error_stream.is_null() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Petri")
            .set_description(message)
            .show();
    }
}
