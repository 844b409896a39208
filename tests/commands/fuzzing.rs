//! The fuzz targets that are in Objective-C, which cargo does not see.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn the_targets_for_foundation_compile() {
    let sandbox = Sandbox::new();
    for target in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/foundation")).unwrap() {
        let target = target.unwrap().path();
        sandbox.russet(&["cc", "-fsyntax-only", "-Werror", target.to_str().unwrap()]).success();
    }
}
