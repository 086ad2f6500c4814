//! The playground and the API reference, embedded in the binary.

use include_dir::{Dir, include_dir};

/// Nothing inline and nothing from another host. Swagger UI's icons are `data:` URLs.
pub const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

static OURS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/playground/assets");

/// The build script unpacks these files.
static SWAGGER_UI: Dir = include_dir!("$OUT_DIR/swagger-ui");

/// The pages ask for their assets under this digest, which covers them and the version of Swagger
/// UI. So the bytes at a URL never change, and scripts can import each other by name alone.
pub const DIGEST: &str = env!("SOURCE_DIGEST");

pub struct Asset {
    pub name: &'static str,
    pub content_type: &'static str,
    pub bytes: &'static [u8],
}

pub fn assets() -> impl Iterator<Item = Asset> {
    OURS.files().chain(SWAGGER_UI.files()).filter_map(|file| {
        let content_type = match file.path().extension()?.to_str()? {
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            "txt" => "text/plain; charset=utf-8",
            _ => return None,
        };
        Some(Asset { name: file.path().to_str()?, content_type, bytes: file.contents() })
    })
}

/// Scripts find the digest and the base path in their own URL, so only the pages are told them.
pub fn page(name: &str, base_path: &str) -> String {
    let page = OURS.get_file(name).and_then(|file| file.contents_utf8());
    page.expect("a test asks for every page")
        .replace("=\"/assets/", &format!("=\"/assets/{DIGEST}/"))
        .replace("=\"/", &format!("=\"{base_path}/"))
}
