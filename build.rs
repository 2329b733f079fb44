fn main() {
    // The scenarios are embedded as a folder, and the compiler does not notice a file added to it.
    println!("cargo::rerun-if-changed=fixtures");
}
