//! The command line.

fn main() -> std::process::ExitCode {
    rddscope::cli::main()
}
