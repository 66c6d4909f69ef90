//! `pzl man`.

use std::path::PathBuf;

use clap_mangen::Man;

use super::{Outcome, output};

/// Print the man page, or write a page for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pzl man | man -l -                        read it now
  pzl man -o ~/.local/share/man/man1        install pzl.1, pzl-play.1 and the rest")]
pub(super) struct Args {
    /// The folder to write the pages to
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args, pzl: clap::Command) -> Outcome {
    let mut pzl = pzl.disable_help_subcommand(true);
    pzl.build();
    let Some(folder) = args.output else { return output::print(String::from_utf8_lossy(&page(&pzl)?.1)) };
    output::make_folder(&folder)?;
    for command in [&pzl].into_iter().chain(pzl.get_subcommands()) {
        let (name, roff) = page(command)?;
        output::write_file(&folder.join(name), &roff, &[])?;
    }
    Ok(())
}

/// A page's file name and its text.
fn page(command: &clap::Command) -> Outcome<(String, Vec<u8>)> {
    let (man, mut roff) = (Man::new(command.clone()), Vec::new());
    man.render(&mut roff)?;
    Ok((man.get_filename(), roff))
}
