//! Each layer of `src` imports only from those before it.

use crate::root;

const LAYERS: [&str; 16] = [
    "model",
    "maths",
    "files",
    "rules",
    "layout",
    "presenter",
    "mock_server",
    "runner",
    "clients",
    "workspace",
    "live",
    "stage",
    "report",
    "app",
    "cli",
    "fuzzing",
];

#[test]
fn layers_import_only_from_those_above_them() {
    let mut checked = 0;
    for entry in walkdir::WalkDir::new(root().join("src")).min_depth(2).into_iter().map(Result::unwrap) {
        let path: Vec<_> =
            entry.path().strip_prefix(root().join("src")).unwrap().iter().map(|part| part.to_str().unwrap()).collect();
        // Tests may drive a layer from above.
        if !entry.file_type().is_file() || path.iter().any(|part| part.starts_with("tests")) {
            continue;
        }
        let own = LAYERS.iter().position(|layer| *layer == path[0]).unwrap();
        let source = std::fs::read_to_string(entry.path()).unwrap();
        for import in source.split("crate::").skip(1) {
            let name: String = import.chars().take_while(|c| c.is_alphanumeric()).collect();
            assert!(
                LAYERS[..=own].contains(&name.as_str()) || name == "testing",
                "{} imports `{name}`",
                path.join("/")
            );
            checked += 1;
        }
    }
    assert!(checked > 100);
}
