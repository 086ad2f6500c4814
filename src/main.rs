//! The `nqueens` command.

fn main() -> std::process::ExitCode {
    nqueens::cli::run()
}
