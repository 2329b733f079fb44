fn main() -> Result<(), Box<dyn std::error::Error>> {
    reelcheck::frame_benchmark()
}
