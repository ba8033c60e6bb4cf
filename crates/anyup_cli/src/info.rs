//! `anyup info`.
