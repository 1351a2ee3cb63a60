//! Errors, numbers and names, between Rust and Python.

use std::ffi::CString;

use petri_life::Rect;
use pyo3::exceptions::{PyOverflowError, PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;

pyo3::create_exception!(
    petri_life,
    Error,
    PyRuntimeError,
    "Anything that Petri refuses. The message gives the cause."
);

pub fn refusal(cause: impl ToString) -> PyErr {
    Error::new_err(cause.to_string())
}

/// Raises each as a Python warning, at the line that called the package.
pub fn warn(py: Python<'_>, warnings: Vec<String>) -> PyResult<()> {
    for warning in warnings {
        let message = CString::new(warning)?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)?;
    }
    Ok(())
}

/// An integer argument. One that `T` cannot hold is an [`Error`], and not an `OverflowError`.
#[derive(Clone, Copy)]
pub struct Int<T>(pub T);

impl<'a, 'py, T> FromPyObject<'a, 'py> for Int<T>
where
    T: TryFrom<i64> + FromPyObject<'a, 'py, Error = PyErr>,
{
    type Error = PyErr;

    fn extract(number: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        // Through the stable ABI, 128 bits take many times as long as 64.
        if let Some(small) = number
            .extract::<i64>()
            .ok()
            .and_then(|small| T::try_from(small).ok())
        {
            return Ok(Self(small));
        }
        match number.extract::<T>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(number.py()) => {
                let fault = if number.lt(0)? { "small" } else { "large" };
                Err(refusal(format!("the number {} is too {fault}", *number)))
            }
            other => other.map(Self),
        }
    }
}

/// An integer for Python, made in the quick way if it fits in 64 bits.
pub fn int(py: Python<'_>, number: i128) -> PyResult<Bound<'_, pyo3::types::PyInt>> {
    Ok(match i64::try_from(number) {
        Ok(small) => small.into_pyobject(py)?,
        Err(_) => number.into_pyobject(py)?,
    })
}

/// x, y, width and height.
pub type RectArgument = [Int<i128>; 4];
pub type RectTuple = (i128, i128, i128, i128);

pub fn rect_from(argument: RectArgument) -> Rect {
    let [x, y, width, height] = argument.map(|number| number.0);
    Rect::new(x, y, width, height)
}

pub fn tuple_from(rect: Rect) -> RectTuple {
    (rect.x, rect.y, rect.width, rect.height)
}

pub fn json(report: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(report).map_err(refusal)
}
