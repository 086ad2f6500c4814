//! Unpacks the few files of Swagger UI that `/docs` needs, so that the binary carries no others.

use std::error::Error;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::PathBuf;

use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

const WANTED: [&str; 4] = ["dist/swagger-ui-bundle.js", "dist/swagger-ui.css", "LICENSE", "NOTICE"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    std::fs::create_dir_all(out.join("dist"))?;

    let mut archive = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED))?;
    // The archive's first entry is its one folder, which is named after the version.
    let folder = archive.by_index(0)?.name()?.to_string();
    for path in WANTED {
        let mut packed = archive.by_name(&format!("{folder}{path}"))?;
        io::copy(&mut packed, &mut File::create(out.join(path))?)?;
    }
    Ok(())
}
