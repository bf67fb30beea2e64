//! `textbook PROBLEM`: the usual solution as a program, to be timed beside ours.

use anyhow::{bail, Result};

fn main() -> Result<()> {
    let solve = match std::env::args().nth(1).as_deref() {
        Some("dslr") => trials::dslr::textbook,
        Some("keymaze") => trials::keymaze::textbook,
        Some("lightsout") => trials::lightsout::textbook,
        _ => bail!("name a problem: dslr, keymaze or lightsout"),
    };
    print!("{}", solve(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
