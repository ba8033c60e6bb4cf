//! Recording a run, playing it again, and racing its ghost.
//!
//! A [`Recording`] holds each mover's input and its pose after every tick. The input plays the run
//! again to the bit. The poses show when it does not, because the level or the simulation has
//! changed, and then stand in for it. A [`RecordingWriter`] sends a run of any length straight to
//! a file, and [`Recording::load`] plays a long file from the disk.
//!
//! ```
//! use anyup_scene::replay::{Recording, Replay};
//! use anyup_scene::{Scene, Simulation};
//!
//! let scene: Scene = "object = [{ box = 50 }]
//!     walker = [{ position = [0, 25, 0], input = [{ forward = 1 }] }]".parse()?;
//! let (mut first, mut recording) = (Simulation::new(scene.clone())?, Recording::new(&scene));
//! for _ in 0..60 {
//!     first.step();
//!     recording.record(&first);
//! }
//!
//! let mut replay = Replay::new(recording, &scene);
//! let mut second = Simulation::new(scene)?;
//! (0..60).for_each(|_| replay.step(&mut second));
//! assert_eq!((second.hash(), replay.changes().count()), (first.hash(), 0));
//! # Ok::<(), anyup_scene::SceneError>(())
//! ```

mod change;
mod controls;
mod fingerprint;
mod header;
mod load;
mod number;
mod player;
mod recording;
mod reel_file;
mod scene;
mod take;
mod tick_run;
mod writer;

pub use change::Change;
pub use player::{Correction, Replay};
pub use recording::{MoverTick, Recording};
pub use take::Take;
pub use writer::RecordingWriter;
