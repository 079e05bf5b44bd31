//! The browser client's page, with what chat programs need to show an invite as a title and a picture.

use crate::state::ServerState;
use axum::extract::State;
use axum::http::header::HOST;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::Html;
use snake_protocol::wire::RoomCode;
use std::sync::Arc;

const PICTURE: &str = r#"content="preview.png""#;
const TITLE: &str = r#"property="og:title" content="Snake""#;

pub(super) async fn index(
    State(state): State<Arc<ServerState>>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Html<String>, StatusCode> {
    let folder = state.config.web.as_ref().ok_or(StatusCode::NOT_FOUND)?;
    let mut page =
        tokio::fs::read_to_string(folder.join("index.html")).await.map_err(|_| StatusCode::NOT_FOUND)?;
    // Chat programs fetch a picture only from a whole address.
    if let Some(site) = site(state.config.public_url.as_deref(), &headers) {
        let site = html_escape::encode_double_quoted_attribute(site.trim_end_matches('/'));
        page = page.replace(PICTURE, &format!(r#"content="{site}/preview.png""#));
    }
    if let Some(code) = invited_to(&uri) {
        page = page.replace(TITLE, &format!(r#"property="og:title" content="Snake: join room {code}""#));
    }
    Ok(Html(page))
}

/// The address of this site: the one that the host gave, or else the one that was asked for.
fn site(public_url: Option<&str>, headers: &HeaderMap) -> Option<String> {
    if let Some(url) = public_url.map(str::trim).filter(|url| url.starts_with("http")) {
        return Some(url.to_owned());
    }
    let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    Some(format!("{}://{}", if is_secure { "https" } else { "http" }, headers.get(HOST)?.to_str().ok()?))
}

fn invited_to(uri: &Uri) -> Option<RoomCode> {
    let mut pairs = form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find(|(key, _)| key.eq_ignore_ascii_case("room"))?.1.parse().ok()
}
