//! Arrays on the heap, since loom's types cannot live in zeroed memory.
#![expect(unsafe_code, reason = "it mirrors an unsafe trait")]

use std::ops::{Deref, Range};

use super::sync::{AtomicU8, AtomicU32, Word};

/// # Safety
///
/// Nothing is required here.
pub unsafe trait Zeroed: Default {}

unsafe impl Zeroed for AtomicU8 {}
unsafe impl Zeroed for AtomicU32 {}
unsafe impl Zeroed for Word {}

#[derive(Debug)]
pub struct Refused;

pub struct Pages<T> {
    elements: Vec<T>,
}

impl<T: Zeroed> Pages<T> {
    pub fn new(len: usize) -> Result<Self, Refused> {
        let mut pages = Self {
            elements: Vec::new(),
        };
        pages.resize(len)?;
        Ok(pages)
    }

    pub fn resize(&mut self, len: usize) -> Result<(), Refused> {
        self.elements.resize_with(len, T::default);
        Ok(())
    }

    pub fn clear(&mut self, elements: Range<usize>) {
        self.elements[elements].fill_with(T::default);
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.elements
    }
}
