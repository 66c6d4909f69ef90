//! `pzl lsp`.

use std::io::{self, BufReader, IsTerminal};

use super::{Failure, Outcome, output};

const EXAMPLES: &str = "\
Examples:
  Neovim, in init.lua:
    vim.filetype.add({ extension = { pzl = 'puzzlescript' } })
    vim.lsp.config('pzl', { cmd = { 'pzl', 'lsp' }, filetypes = { 'puzzlescript' } })
    vim.lsp.enable('pzl')
  Helix, in languages.toml:
    language-server.pzl = { command = 'pzl', args = ['lsp'] }
    language = [{ name = 'puzzlescript', scope = 'source.pzl', file-types = ['pzl'], language-servers = ['pzl'] }]";

/// Run the language server, for an editor
///
/// It gives diagnostics with quick fixes, completion, hover, go to definition, references, rename, an outline, colour
/// swatches, highlighting and formatting, over standard input and output.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Accepted because some editors pass it
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

pub(super) fn run(_args: Args) -> Outcome {
    if io::stdin().is_terminal() {
        output::note("This command is for an editor to run: `pzl lsp --help` shows how. Ctrl-C ends it.");
    }
    let was_shut_down = crate::lsp::serve(BufReader::new(io::stdin()), output::stdout())?;
    if was_shut_down {
        Ok(())
    } else {
        Err(Failure::job("the editor went away without asking the server to shut down"))
    }
}
