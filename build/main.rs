//! What the service needs beside its code: a digest of that code, and Swagger UI.

#[cfg(feature = "service")]
mod digest;

fn main() {
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "service")]
    {
        digest::SOURCES.iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
        let digest = digest::of_package(".".as_ref()).expect("the sources can be read");
        println!("cargo::rustc-env=SOURCE_DIGEST={digest:016x}");
        unpack_swagger_ui().expect("Swagger UI unpacks");
    }
}

/// Only the few files that `/docs` needs, so that the binary carries no others.
#[cfg(feature = "service")]
fn unpack_swagger_ui() -> Result<(), Box<dyn std::error::Error>> {
    use std::io::Read;
    use std::{env, fs, io, path};

    let out = path::PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let out = out.join("swagger-ui");
    fs::create_dir_all(&out)?;

    let packed = io::Cursor::new(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED);
    let mut archive = zip::ZipArchive::new(packed)?;
    // The archive's first entry is its one folder, which is named after the version.
    let folder = archive.by_index(0)?.name()?.to_string();
    for (name, parts) in [
        ("swagger-ui-bundle.js", &["dist/swagger-ui-bundle.js"][..]),
        ("swagger-ui.css", &["dist/swagger-ui.css"]),
        ("swagger-ui-license.txt", &["NOTICE", "LICENSE"]),
    ] {
        let mut contents = Vec::new();
        for part in parts {
            archive.by_name(&format!("{folder}{part}"))?.read_to_end(&mut contents)?;
        }
        fs::write(out.join(name), contents)?;
    }
    Ok(())
}
