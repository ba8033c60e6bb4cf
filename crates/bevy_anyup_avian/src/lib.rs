//! Avian's colliders as an anyup surface, and anyup's gravity on its bodies.
