//! Other people's tracks, from the folder that `ANYUP_CORPUS` names.

mod asteroid;
mod cityscape;
mod toys;
mod unrouted;

/// The path of a track in the corpus, as a TOML string.
fn corpus(file: &str) -> String {
    format!("'{}/tracks/{file}'", std::env::var("ANYUP_CORPUS").expect("ANYUP_CORPUS is not set"))
}
