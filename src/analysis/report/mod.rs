//! Answers as the command line prints them, and as the library's types serialize.

mod census;
mod identity;
mod objects;
