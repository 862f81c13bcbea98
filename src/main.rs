//! The `lifeloom` program.

fn main() -> std::process::ExitCode {
    lifeloom::cli::main()
}
