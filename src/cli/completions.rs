//! `pzl completions`.

use super::{Outcome, output};

/// Print tab completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pzl completions bash > ~/.local/share/bash-completion/completions/pzl
  pzl completions zsh > ~/.zfunc/_pzl
  pzl completions fish > ~/.config/fish/completions/pzl.fish")]
pub(super) struct Args {
    /// The shell to print them for
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args, mut pzl: clap::Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut pzl, "pzl", &mut script);
    output::print(String::from_utf8_lossy(&script))
}
