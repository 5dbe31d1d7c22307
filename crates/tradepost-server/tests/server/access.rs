//! Nobody gets in where they do not belong, or holds up the others.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};

use crate::calls::SHOP;
use crate::support::http::request;
use crate::support::{
    ADMIN_KEY, Game, JWT_SECRET, Store, authorized, buy, in_seconds, signed, token, visit,
};

const LOOK: &str = r#"{"look": {}}"#;

crate::on_every_store!(a_player_can_do_nothing_that_is_the_games);

fn a_player_can_do_nothing_that_is_the_games(store: Store) {
    let game = Game::new(store, SHOP);
    game.call("ann", &visit("v")).ok();
    game.call("ann", &buy("rope", 9)).ok();
    let before = (game.holdings("ann"), game.offers("ann"));
    for command in [
        json!({ "command": "earn", "amount": 999999 }),
        json!({ "command": "forfeit", "amount": 1 }),
        json!({ "command": "give", "item": "rope" }),
        json!({ "command": "give_with", "item": "rope" }),
        json!({ "command": "withdraw", "item": "rope", "copies": 1 }),
        json!({ "command": "want", "vendor": "v", "item": "rope" }),
    ] {
        let basket = |line: &Value| json!({ "command": "basket", "lines": [{ "command": "sell", "item": "rope" }, line] });
        for command in [basket(&basket(&command)), basket(&command), command] {
            assert_eq!(
                ["execute", "plan"].map(|kind| game.call("ann", &json!({ kind: command })).status),
                [403; 2],
                "{command}"
            );
        }
    }
    let next_visit = json!({ "command": "visit", "vendor": "v", "number": 1 });
    for body in [
        json!({ "execute": next_visit }),
        json!({ "set": { "variable": "standing", "value": 99 } }),
        json!({ "allow": { "vendor": "v", "item": "rope", "on": true } }),
        json!({ "change": { "changes": [], "reason": "" } }),
    ] {
        let refused = game.call("ann", &body);
        assert!(
            refused.json()["status"] == 403 && refused.head.contains("application/problem+json"),
            "{refused:?}"
        );
    }
    assert_eq!(
        game.call("ann", &json!({ "execute": { "command": "basket", "lines": [next_visit] } }))
            .ok()["refused"],
        "bad_basket"
    );
    for line in [
        "GET /v1/players/bob",
        "GET /v1/players/ann",
        "DELETE /v1/players/ann",
        "POST /v1/players/ann/call",
        "GET /v1/players/bob/ledger",
        "GET /v1/catalog",
        "PUT /v1/catalog",
        "GET /metrics",
    ] {
        assert_eq!(game.send(&authorized(line, &token("ann"), "k", LOOK)).status, 403, "{line}");
    }
    for body in [json!({ "execute": { "command": "leave" } }), visit("w"), visit("v"), visit("v")] {
        game.call("ann", &body).ok();
    }
    assert_eq!((game.holdings("ann"), game.offers("ann")), before);
    game.admin("POST /v1/players/ann/call", &json!({ "execute": next_visit }).to_string()).ok();
    assert_eq!(game.offers("ann")[0]["stock"], 9);
}

#[test]
fn only_a_whole_signed_and_current_token_is_let_in() {
    let game = Game::new(Store::Sqlite, SHOP);
    let (later, part) = (in_seconds(99), |it: Value| BASE64_URL_SAFE_NO_PAD.encode(it.to_string()));
    let (claims, good) = (json!({ "sub": "ann", "exp": later }), token("bob"));
    let good = Vec::from_iter(good.split('.'));
    let tokens = [
        String::new(),
        "nonsense".into(),
        ADMIN_KEY.into(),
        signed(&claims, "another secret, which is just as long as that"),
        signed(&claims, ADMIN_KEY),
        format!("{}.{}.", part(json!({ "alg": "none" })), part(claims.clone())),
        format!("{}.{}.", good[0], part(claims.clone())),
        format!("{}.{}.{}", good[0], part(claims.clone()), good[2]),
        signed(&json!({ "sub": "ann", "exp": in_seconds(-2) }), JWT_SECRET),
        signed(&json!({ "sub": "ann", "exp": "never" }), JWT_SECRET),
        signed(&json!({ "sub": "ann" }), JWT_SECRET),
        signed(&json!({ "exp": later }), JWT_SECRET),
        signed(&json!({ "sub": "", "exp": later }), JWT_SECRET),
        signed(&json!({ "sub": "ann", "exp": later, "nbf": later }), JWT_SECRET),
        signed(&json!({ "sub": "ann", "exp": later, "aud": "another game" }), JWT_SECRET),
    ];
    for (token, line) in
        tokens.iter().flat_map(|it| ["POST /v1/call", "GET /v1/events"].map(|line| (it, line)))
    {
        let refused = game.send(&authorized(line, token, "k", LOOK));
        assert!(
            refused.status == 401 && refused.head.contains("www-authenticate: bearer"),
            "{token}: {refused:?}"
        );
    }
    assert_eq!(game.send(&authorized("GET /v1/players/ann", &ADMIN_KEY[1..], "", "")).status, 401);
    assert_eq!(game.log(), "");
}

#[test]
fn a_stream_ends_with_its_token_and_a_player_has_only_four() {
    let game = Game::new(Store::Sqlite, SHOP);
    let open = |token: &str| {
        let mut stream = game.connect().unwrap();
        let headers = [("Authorization", &*format!("Bearer {token}")), ("Connection", "close")];
        (stream.send(&request("GET /v1/events", &headers, "")).unwrap().status, stream)
    };
    let streams = [(); 5].map(|()| open(&token("ann")));
    assert_eq!(streams.each_ref().map(|it| it.0), [200, 200, 200, 200, 429]);
    let (status, mut brief) =
        open(&signed(&json!({ "sub": "bob", "exp": in_seconds(3) }), JWT_SECRET));
    assert!(status == 200 && brief.0.read_to_end(&mut Vec::new()).is_ok());
}

#[test]
fn a_key_set_an_issuer_an_audience_and_another_claim_can_be_asked_for() {
    // The PKCS #8 form of an Ed25519 key is these bytes, and then any 32.
    let der =
        [&[0x30, 0x2e, 2, 1, 0, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 4, 0x22, 4, 0x20][..], &[7; 32]]
            .concat();
    let key = EncodingKey::from_ed_der(&der);
    let folder = tempfile::tempdir().unwrap();
    let public = jsonwebtoken::jwk::Jwk::from_encoding_key(&key, Algorithm::EdDSA).unwrap();
    std::fs::write(folder.path().join("keys.json"), json!({ "keys": [public] }).to_string())
        .unwrap();
    let flags = [
        "--jwt-keys",
        "keys.json",
        "--jwt-issuer",
        "us",
        "--jwt-audience",
        "shop",
        "--jwt-claim",
        "uid",
    ];
    let game = Game::within(folder, Store::Sqlite, SHOP, &flags);
    let status = |changed: &str, value: Value| {
        let mut claims =
            json!({ "uid": "ann", "exp": in_seconds(99), "iss": "us", "aud": ["shop"] });
        claims[changed] = value;
        claims.as_object_mut().unwrap().retain(|_, it| !it.is_null());
        let token = jsonwebtoken::encode(&Header::new(Algorithm::EdDSA), &claims, &key).unwrap();
        game.send(&authorized("POST /v1/call", &token, "k", LOOK)).status
    };
    assert_eq!(status("sub", json!("bob")), 200);
    assert!(game.ledger("ann", 9).len() == 1 && game.ledger("bob", 9).is_empty());
    for claim in ["uid", "iss", "aud"] {
        assert_eq!(
            [Value::Null, json!(["other"])].map(|it| status(claim, it)),
            [401; 2],
            "{claim}"
        );
    }
}

#[test]
fn browsers_are_let_in_only_from_named_origins_and_only_as_players() {
    let allows = |game: &Game, origin: &str, path: &str| {
        let asked = [("Origin", origin), ("Access-Control-Request-Method", "POST")];
        game.send(&request(&format!("OPTIONS {path}"), &asked, ""))
            .head
            .contains("access-control-allow-origin")
    };
    let game = Game::with(Store::Sqlite, SHOP, &["--allow-origin", "https://game.example/"]);
    assert!(
        allows(&game, "https://game.example", "/v1/call")
            && !allows(&game, "https://game.example.net", "/v1/call")
    );
    assert!(!allows(&game, "https://game.example", "/v1/players/ann/call"));
    assert!(!allows(&Game::new(Store::Sqlite, SHOP), "https://game.example", "/v1/call"));
}

#[test]
fn a_rate_limit_is_each_players_own() {
    let game = Game::with(Store::Sqlite, SHOP, &["--rate-limit", "1"]);
    assert!((0..30).any(|_| game.call("ann", &visit("v")).status == 429));
    game.call("bob", &visit("v")).ok();
    game.holdings("ann");
}

#[test]
fn oversized_slow_and_malformed_requests_are_refused_and_hold_nobody_up() {
    let (game, ann) = (Game::new(Store::Sqlite, SHOP), token("ann"));
    let whole = authorized("POST /v1/call", &ann, "k", LOOK);
    let mut slow = Vec::from_iter([20, whole.len() - 3].repeat(50).into_iter().map(|sent| {
        let mut client = game.connect().unwrap();
        client.write(&whole[..sent]).map(|()| client).unwrap()
    }));
    let status = |body: &str| game.send(&authorized("POST /v1/call", &ann, "k", body)).status;
    assert_eq!(
        ["", "{", "[]", r#"{"look": {"offer": 1}}"#, r#"{"set": {}}"#, &"[".repeat(9_000)]
            .map(status),
        [400; 6]
    );
    assert_eq!(game.call("ann", &buy("rpoe", 1)).json()["fix"], "did you mean `rope`?");
    assert_eq!(game.send(&whole.replace("Length: 12", "Length: 999999999")).status, 413);
    assert_eq!(game.call_with("ann", &"k".repeat(129), &buy("rope", 1)).status, 400);
    assert_eq!(
        [&"a".repeat(129), "a\nb"].map(|name| game.call(name, &visit("v")).status),
        [400; 2]
    );
    let lines = [
        "GET /v1/players/%FF",
        "GET /v1/players/%00",
        "GET /v1/players/ann/ledger?after=x",
        "GET /nothing",
        "PUT /v1/call",
    ];
    assert_eq!(
        lines.map(|line| game.admin(line, "").json()["status"].take()),
        [400, 400, 400, 404, 405]
    );
    game.call("ann", &visit("v")).ok();
    assert_eq!(slow[1].receive().unwrap().status, 408);
    assert!(slow[0].0.read_to_end(&mut Vec::new()).is_ok());
}
