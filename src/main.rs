fn main() -> std::process::ExitCode {
    pzl::cli::main()
}
