pub fn open_window(_: std::sync::Arc<crate::model::Game>, _: Vec<std::path::PathBuf>) -> Result<(), String> {
    Ok(())
}
