//! What the fuzz targets share. `docs/fuzzing.md` says how to run them.

mod case;
mod shorthand;
pub mod standard;

pub use case::Case;
pub use shorthand::spell_out;

/// <https://infra.spec.whatwg.org/#isomorphic-decode>
pub fn latin1(bytes: &[u8]) -> String {
    encoding_rs::mem::decode_latin1(bytes).into_owned()
}
