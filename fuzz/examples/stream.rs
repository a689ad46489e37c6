//! With no arguments, lists the shapes. With `SHAPE BYTES`, writes that much of one.

#[expect(dead_code, reason = "a stream is never held whole")]
#[path = "../../crates/charsniff/tests/shapes/mod.rs"]
mod shapes;

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout().lock();
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [name, len] = &args[..] else {
        return Ok(shapes::all().iter().try_for_each(|shape| writeln!(out, "{}", shape.name))?);
    };
    let shape =
        shapes::all().into_iter().find(|shape| shape.name == name).ok_or("no such shape")?;
    let block = shape.piece.repeat(65_536 / shape.piece.len());
    out.write_all(&shape.start)?;
    for _ in 0..len.parse::<usize>()?.div_ceil(block.len()) {
        out.write_all(&block)?;
    }
    Ok(())
}
