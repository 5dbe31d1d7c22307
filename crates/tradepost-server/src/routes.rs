//! The HTTP interface. Each route checks who is asking before it reads a body.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{MatchedPath, Path, Query, Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use futures_util::{StreamExt, stream};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use tower_http::cors::CorsLayer;
use tradepost::{Call, Caller, OnlineRequest};

use crate::batch::Job;
use crate::catalogs::{self, Approved, Files};
use crate::problem::Problem;
use crate::{Server, chores, openapi};

const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
const MAX_KEY: usize = 128;
const MAX_PAGE: i64 = 1_000;

/// The most bytes that a body can have, and the seconds that they may take to come.
type Allowance = (usize, u64);
const PLAYERS_BODY: Allowance = (16 << 10, 5);
const GAMES_BODY: Allowance = (1 << 20, 5);
const CATALOG_BODY: Allowance = (16 << 20, 60);

type Shared = State<Arc<Server>>;
type PlayerId = Result<Path<String>, PathRejection>;
type Answer = Result<Response, Problem>;

pub(crate) fn router(server: Arc<Server>, origins: &[HeaderValue]) -> Router {
    let browsers = CorsLayer::new()
        .allow_origin(origins.to_vec())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE, IDEMPOTENCY_KEY])
        .expose_headers([RETRY_AFTER])
        .max_age(Duration::from_secs(3_600));
    let wrong = |status, detail| async move { Problem::new(status, detail, "see `/openapi.json`") };
    let wrong_method =
        move || wrong(StatusCode::METHOD_NOT_ALLOWED, "this route does not take that method");
    Router::new()
        .route("/v1/call", post(players_call))
        .route("/v1/events", get(events))
        .method_not_allowed_fallback(wrong_method)
        // The game's key must never be in a browser, so only the routes above let one in.
        .layer(browsers)
        .route("/v1/players/{id}", get(holdings).delete(forget))
        .route("/v1/players/{id}/call", post(games_call))
        .route("/v1/players/{id}/ledger", get(ledger))
        .route("/v1/catalog", get(versions).put(publish))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/openapi.json", get(async || json_response(openapi::document().into())))
        .fallback(move || wrong(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(wrong_method)
        .layer(from_fn_with_state(server.clone(), count))
        .with_state(server)
}

async fn count(State(server): Shared, request: Request, next: Next) -> Response {
    let route = request.extensions().get().map_or("other", MatchedPath::as_str).to_owned();
    let response = next.run(request).await;
    let labels = [("route", route), ("status", response.status().as_str().to_owned())];
    server.metrics.requests.get_or_create(&labels).inc();
    response
}

fn json_response(text: String) -> Response {
    ([(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")], text + "\n").into_response()
}

async fn read(body: Body, (most, seconds): Allowance) -> Result<Bytes, Problem> {
    let too_large = || {
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("the body is over {most} bytes, or cut short"),
            "send less at once",
        )
    };
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let late = |_| {
        Problem::new(
            StatusCode::REQUEST_TIMEOUT,
            &format!("the body took over {seconds} seconds"),
            "send it again",
        )
    };
    let bytes =
        tokio::time::timeout(Duration::from_secs(seconds), axum::body::to_bytes(body, most)).await;
    bytes.map_err(late)?.map_err(|_| too_large())
}

fn checked_id(player: String) -> Result<String, Problem> {
    Call { player: &player, caller: Caller::Game, request: &OnlineRequest::holdings(), now_ms: 0 }
        .check()?;
    Ok(player)
}

/// The player that the game asks about.
fn named(server: &Server, headers: &HeaderMap, id: PlayerId) -> Result<String, Problem> {
    server.auth.game(headers)?;
    checked_id(
        id.map_err(|why| {
            Problem::bad_request(
                &why.body_text(),
                "write the id in UTF-8, with percent signs for the rest",
            )
        })?
        .0,
    )
}

fn query<T>(query: Result<Query<T>, QueryRejection>) -> Result<T, Problem> {
    query
        .map(|it| it.0)
        .map_err(|why| Problem::bad_request(&why.body_text(), "see `/openapi.json`"))
}

async fn players_call(State(server): Shared, headers: HeaderMap, body: Body) -> Answer {
    let player = checked_id(server.auth.player(&headers)?.player)?;
    server.calls.admit(&player)?;
    call(&server, player, Caller::Player, &headers, &read(body, PLAYERS_BODY).await?).await
}

async fn games_call(State(server): Shared, id: PlayerId, headers: HeaderMap, body: Body) -> Answer {
    let player = named(&server, &headers, id)?;
    call(&server, player, Caller::Game, &headers, &read(body, GAMES_BODY).await?).await
}

async fn call(
    server: &Server,
    player: String,
    caller: Caller,
    headers: &HeaderMap,
    body: &[u8],
) -> Answer {
    let text = str::from_utf8(body)
        .map_err(|_| Problem::bad_request("the body is not UTF-8", "send JSON"))?;
    let mut job = Job { player, caller, request: OnlineRequest::parse(text)?, key: None };
    job.call(0).check()?;
    if !job.request.is_question() {
        let key = headers.get(IDEMPOTENCY_KEY).and_then(|it| it.to_str().ok());
        let key = key.filter(|it| (1..=MAX_KEY).contains(&it.len())).ok_or_else(|| {
            let detail = format!(
                "this needs an `Idempotency-Key` header of 1 to {MAX_KEY} ASCII characters"
            );
            Problem::bad_request(
                &detail,
                "give each new request a new random key, and each retry the same one",
            )
        })?;
        job.key = Some(key.into());
    }
    let start = Instant::now();
    let reply = server.calls.answer(job).await;
    server.metrics.call_seconds.observe(start.elapsed().as_secs_f64());
    reply.map(json_response)
}

async fn holdings(State(server): Shared, id: PlayerId, headers: HeaderMap) -> Answer {
    let player = named(&server, &headers, id)?;
    let job = Job { player, caller: Caller::Game, request: OnlineRequest::holdings(), key: None };
    server.calls.answer(job).await.map(json_response)
}

async fn forget(State(server): Shared, id: PlayerId, headers: HeaderMap) -> Answer {
    let player = named(&server, &headers, id)?;
    server
        .chores
        .run(move |database| database.transaction(|it| chores::forget(it, &player)))
        .await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Page {
    #[serde(default)]
    after: u32,
    limit: Option<u32>,
}

async fn ledger(
    State(server): Shared,
    id: PlayerId,
    page: Result<Query<Page>, QueryRejection>,
    headers: HeaderMap,
) -> Answer {
    let (player, page) = (named(&server, &headers, id)?, query(page)?);
    let (after, count) =
        (i64::from(page.after), page.limit.map_or(100, i64::from).clamp(1, MAX_PAGE));
    // One line more tells whether there is another page.
    let read = move |database: &mut crate::Database| {
        database.attempt(|it| chores::ledger(it, &player, after, count + 1))
    };
    let mut lines = server.chores.run(read).await?;
    let next = (lines.len() as i64 > count).then_some(after + count);
    lines.truncate(count as usize);
    Ok(json_response(format!(r#"{{"lines":[{}],"next":{}}}"#, lines.join(","), json!(next))))
}

async fn events(State(server): Shared, headers: HeaderMap) -> Answer {
    let bearer = server.auth.player(&headers)?;
    let player = checked_id(bearer.player)?;
    server.calls.admit(&player)?;
    let changes = stream::unfold(server.streams.open(&player)?, async |mut changes| {
        changes.changed().await.ok()?;
        Some((Ok::<_, Infallible>(Event::default().event("changed").data("{}")), changes))
    });
    let lasts = bearer.expires.saturating_sub(jsonwebtoken::get_current_timestamp()).min(86_400);
    let events = Sse::new(changes.take_until(tokio::time::sleep(Duration::from_secs(lasts))));
    // Otherwise nginx holds the events back until it has many.
    Ok(([("x-accel-buffering", "no")], events.keep_alive(KeepAlive::default())).into_response())
}

async fn versions(State(server): Shared, headers: HeaderMap) -> Answer {
    server.auth.game(&headers)?;
    let versions = server.chores.run(|database| database.attempt(catalogs::versions)).await?;
    Ok(json_response(json!({ "versions": versions }).to_string()))
}

/// A shop to publish, or an earlier version to go back to.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Publication {
    /// The text of the shop file.
    shop: Option<String>,
    /// The tables that it names, by their paths.
    files: std::collections::BTreeMap<String, catalogs::Contents>,
    /// In place of those: the number of an earlier version.
    version: Option<u32>,
    /// The reason to publish it even if its audit is `unknown`.
    accept_unknown: Option<String>,
}

/// The body is a `Publication` if it is JSON, and otherwise the shop file itself.
async fn publish(
    State(server): Shared,
    terms: Result<Query<Publication>, QueryRejection>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    server.auth.game(&headers)?;
    let (mut asked, bytes) = (query(terms)?, read(body, CATALOG_BODY).await?);
    // No TOML file begins so.
    if bytes.trim_ascii_start().starts_with(b"{") {
        let wrong = |why| {
            Problem::bad_request(
                &format!("this is not a shop to publish: {why}"),
                "see `/openapi.json`",
            )
        };
        let sent: Publication = serde_json::from_slice(&bytes).map_err(wrong)?;
        asked =
            Publication { accept_unknown: sent.accept_unknown.or(asked.accept_unknown), ..sent };
    } else if !bytes.is_empty() {
        asked.shop = Some(
            tradepost::decode("shop.toml", &bytes)
                .map_err(|why| Problem::bad_request(why.message(), why.fix()))?,
        );
    }
    let files = match (asked.shop, asked.version) {
        (Some(shop), None) => Files { shop, files: asked.files },
        (None, Some(version)) => {
            let found = server
                .chores
                .run(move |database| database.attempt(|it| catalogs::files_of(it, version.into())))
                .await?;
            let fix = "`GET /v1/catalog` lists them";
            found.ok_or_else(|| {
                Problem::new(StatusCode::NOT_FOUND, &format!("there is no version {version}"), fix)
            })?
        }
        _ => {
            return Err(Problem::bad_request(
                "give either a shop or a `version`",
                "see `/openapi.json`",
            ));
        }
    };
    let audit = move || {
        server
            .catalogs
            .approve(&files, asked.accept_unknown.as_deref())
            .map(|it| (it, server.clone()))
    };
    let audited = tokio::task::spawn_blocking(audit).await;
    let (approved, server): (Approved, _) =
        audited.map_err(|_| Problem::internal("the audit has panicked"))??;
    let about =
        server.chores.run(move |database| database.exclusively(|it| approved.publish(it))).await?;
    Ok(json_response(about.to_string()))
}

async fn health(State(server): Shared) -> Answer {
    let is_healthy = server.chores.is_healthy().then(|| json_response(r#"{"status":"ok"}"#.into()));
    is_healthy.ok_or_else(|| Problem::unavailable("the database cannot be used just now"))
}

async fn metrics(State(server): Shared, headers: HeaderMap) -> Answer {
    server.auth.game(&headers)?;
    Ok((
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        server.metrics.text(),
    )
        .into_response())
}
