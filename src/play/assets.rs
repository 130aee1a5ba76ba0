//! The page's files, built into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// The files of one media type, each with its path.
macro_rules! files {
    ($media_type:literal: $($name:literal),+) => {
        &[$((concat!("/", $name), $media_type, include_str!(concat!("web/", $name)))),+]
    };
}

const FILES: [&[(&str, &str, &str)]; 4] = [
    &[("/", "text/html; charset=utf-8", include_str!("web/index.html"))],
    files!("image/svg+xml": "favicon.svg", "icons.svg", "pieces.svg"),
    files!("text/css; charset=utf-8":
        "base.css", "board.css", "dialogs.css", "layout.css", "panels.css"
    ),
    files!("text/javascript; charset=utf-8":
        "api.js", "board-input.js", "board.js", "controls.js", "dialogs.js", "dom.js",
        "game-view.js", "main.js", "move-list.js", "notation.js", "preferences.js",
        "profiles.js", "recent-games.js", "setup.js", "table.js", "wording.js"
    ),
];

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().flatten().fold(Router::new(), |router, &(path, media_type, text)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, media_type)], text)))
    })
}
