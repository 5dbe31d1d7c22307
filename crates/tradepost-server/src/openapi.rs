//! The interface as OpenAPI 3.1. Its schemas come from the types that the server reads and writes.

use std::sync::OnceLock;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use tradepost::{Holdings, OnlineRequest, Reply};

use crate::batch::Entry;
use crate::routes::Publication;

pub(crate) fn document() -> &'static str {
    static DOCUMENT: OnceLock<String> = OnceLock::new();
    DOCUMENT.get_or_init(|| describe().to_string())
}

fn content(kind: &str, schema: &Value) -> Value {
    json!({ kind: { "schema": schema } })
}

/// `who` is a security scheme, or empty for anyone.
fn operation(summary: &str, who: &str, parameters: &[&Value], reply: Value) -> Value {
    let security = Vec::from_iter((!who.is_empty()).then(|| json!({ who: [] })));
    let problem =
        content("application/problem+json", &json!({ "$ref": "#/components/schemas/Problem" }));
    let status = if reply.is_null() { "204" } else { "200" };
    let mut responses = json!({ status: { "description": summary }, "default": { "description": "An error", "content": problem } });
    if !reply.is_null() {
        responses[status]["content"] = reply;
    }
    json!({ "summary": summary, "security": security, "parameters": parameters, "responses": responses })
}

fn taking(body: Value, mut operation: Value) -> Value {
    operation["requestBody"] = json!({ "required": true, "content": body });
    operation
}

fn parameter(name: &str, place: &str, kind: &str, description: &str) -> Value {
    json!({ "name": name, "in": place, "required": place == "path", "schema": { "type": kind }, "description": description })
}

fn describe() -> Value {
    let mut types = SchemaSettings::draft2020_12()
        .with(|it| it.definitions_path = "/components/schemas".into())
        .into_generator();
    let (request, reply) =
        (json!(types.subschema_for::<OnlineRequest>()), json!(types.subschema_for::<Reply>()));
    let (holdings, entry) =
        (json!(types.subschema_for::<Holdings>()), json!(types.subschema_for::<Entry>()));
    let publication = json!(types.subschema_for::<Publication>());
    let (text, number) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    let object = |properties: Value| json!({ "type": "object", "properties": properties });
    let mut schemas = types.take_definitions(true);
    schemas.insert(
        "Problem".into(),
        object(
            json!({ "title": text, "status": number, "detail": text, "fix": text, "report": text }),
        ),
    );

    let of = |schema: &Value| content("application/json", schema);
    let version = object(
        json!({ "version": number, "time": number, "hash": text, "audit": text, "accept_unknown": text }),
    );
    let page = object(
        json!({ "lines": { "type": "array", "items": entry }, "next": { "type": ["integer", "null"] } }),
    );
    let id = parameter("id", "path", "string", "The player's id");
    let key = parameter(
        "Idempotency-Key",
        "header",
        "string",
        "Needed for all but questions. The same key gives the first reply again",
    );
    let after = parameter("after", "query", "integer", "The `next` of the page before");
    let limit = parameter("limit", "query", "integer", "Up to 1,000 lines. Default: 100");
    let accept = parameter(
        "accept_unknown",
        "query",
        "string",
        "The reason to publish it even if its audit is `unknown`",
    );
    let answer = || of(&json!({ "anyOf": [reply, holdings] }));
    let shop = json!({ "application/json": { "schema": publication }, "application/toml": { "schema": text } });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Tradepost", "version": env!("CARGO_PKG_VERSION") },
        "paths": {
            "/v1/call": { "post": taking(of(&request), operation("One request of a player's", "player", &[&key], answer())) },
            "/v1/events": { "get": operation("An event whenever the player's view has changed", "player", &[], content("text/event-stream", &text)) },
            "/v1/players/{id}": {
                "get": operation("All that a player holds", "game", &[&id], of(&holdings)),
                "delete": operation("Forgets a player", "game", &[&id], Value::Null),
            },
            "/v1/players/{id}/call": { "post": taking(of(&request), operation("One request of the game's, for a player", "game", &[&id, &key], answer())) },
            "/v1/players/{id}/ledger": { "get": operation("Every change to what a player holds", "game", &[&id, &after, &limit], of(&page)) },
            "/v1/catalog": {
                "get": operation("The published versions", "game", &[], of(&object(json!({ "versions": { "type": "array", "items": version } })))),
                "put": taking(shop, operation("Publishes a version, or goes back to one", "game", &[&accept], of(&version))),
            },
            "/healthz": { "get": operation("Whether the database answers", "", &[], of(&object(json!({ "status": text })))) },
            "/metrics": { "get": operation("Figures for Prometheus", "game", &[], content("application/openmetrics-text", &text)) },
            "/openapi.json": { "get": operation("This document", "", &[], of(&json!({}))) },
        },
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                "player": { "type": "http", "scheme": "bearer", "bearerFormat": "JWT" },
                "game": { "type": "http", "scheme": "bearer" },
            },
        },
    })
}
