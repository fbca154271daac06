//! The `knight-batch` command.

fn main() -> std::process::ExitCode {
    knight_batch::cli_main()
}
