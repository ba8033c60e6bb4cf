//! `check` finds each kind of fault once, wherever and however it lies, and nothing in a sound level.

mod corpus;
mod draft;
mod holes;
mod places;
mod sound;
mod tracks;
