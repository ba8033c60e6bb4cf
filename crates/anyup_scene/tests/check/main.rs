//! `check` finds each kind of fault once, wherever and however it lies, and nothing in a sound level.

mod corpus;
mod corpus_faults;
mod decks;
mod draft;
mod edges;
mod holes;
mod large;
mod places;
mod players;
mod sound;
mod tracks;
