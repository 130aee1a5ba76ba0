//! The page's files, built into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, DirEntry, File, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/play/web");

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    files(&WEB).into_iter().fold(Router::new(), |router, file| {
        let path = format!("/{}", file.path().display());
        let Some(media_type) = media_type(&path) else { return router };
        let serve = get(async move || ([(header::CONTENT_TYPE, media_type)], file.contents()));
        router.route(path.trim_end_matches("index.html"), serve)
    })
}

fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(within).collect()
}

fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "css" => Some("text/css; charset=utf-8"),
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
