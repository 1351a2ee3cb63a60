//! Programs and commands written against each release, which must go on passing unchanged.
//!
//! Beside each are the files that its release stored; the window's own tests open those.
#![cfg(feature = "cells")]

#[cfg(feature = "cli")]
mod commands;

#[rustfmt::skip]
#[path = "0acee83/api.rs"]
mod release_0acee83;

#[rustfmt::skip]
#[path = "ef0bb1f/api.rs"]
mod release_ef0bb1f;
