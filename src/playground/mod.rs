//! The playground and the API reference, embedded in the binary.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Nothing inline and nothing from another host. Swagger UI's icons are `data:` URLs.
pub const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

static OURS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/playground/assets");

/// The build script unpacks these files.
static SWAGGER_UI: Dir = include_dir!("$OUT_DIR/swagger-ui");

/// The pages ask for their assets under this digest of all of them. So a URL never changes its
/// bytes, and scripts can import each other by name alone.
pub static DIGEST: LazyLock<String> = LazyLock::new(|| digest_of(assets()));

#[derive(Clone, Copy)]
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
        .replace("=\"/assets/", &format!("=\"/assets/{}/", *DIGEST))
        .replace("=\"/", &format!("=\"{base_path}/"))
}

fn digest_of(assets: impl IntoIterator<Item = Asset>) -> String {
    let parts = assets.into_iter().flat_map(|asset| [asset.name.as_bytes(), asset.bytes]);
    format!("{:016x}", parts.fold(0, |digest, part| xxh3_64_with_seed(part, digest)))
}

#[test]
fn a_change_to_any_asset_changes_the_digest() {
    for (index, asset) in assets().enumerate() {
        for changed in [Asset { bytes: b"", ..asset }, Asset { name: "renamed.js", ..asset }] {
            let mut assets = Vec::from_iter(assets());
            assets[index] = changed;
            assert_ne!(digest_of(assets), *DIGEST, "{}", asset.name);
        }
    }
}
