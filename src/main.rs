fn main() -> std::process::ExitCode {
    reelcheck::run()
}
