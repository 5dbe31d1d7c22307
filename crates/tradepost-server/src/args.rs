//! The command line.

use std::net::SocketAddr;
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use axum::http::HeaderValue;

use crate::keys::Token;

/// Serves a Tradepost shop to many players
#[derive(clap::Parser)]
#[command(version, args_conflicts_with_subcommands = true, arg_required_else_help = true)]
#[command(after_help = "Environment:
  TRADEPOST_ADMIN_KEY   The game's own bearer key
  TRADEPOST_JWT_SECRET  Verifies players' HS256 tokens
  TRADEPOST_DATABASE    In place of --database, to keep a password off the command line
A key that is not set is made, and kept in `tradepost.keys` beside the database.")]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) serve: Serve,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a token for a player, to try the server with
    Token(Token),
}

#[derive(clap::Args)]
pub(crate) struct Serve {
    /// A shop file, or a bundled shop such as bazaar
    pub(crate) shop: Option<String>,
    /// Where to listen; port 0 takes any that is free
    #[arg(long, default_value = "127.0.0.1:7420", value_name = "ADDRESS")]
    pub(crate) listen: SocketAddr,
    #[command(flatten)]
    pub(crate) database: DatabaseArg,
    /// The certificate authority of PostgreSQL's TLS, in PEM [default: the system's]
    #[arg(long, value_name = "FILE")]
    pub(crate) database_ca: Option<PathBuf>,
    /// How many connections to PostgreSQL carry trades
    #[arg(long, default_value = "2", value_name = "N")]
    pub(crate) connections: NonZeroU8,
    /// The most requests a second from one player; 0 for no limit
    #[arg(long, default_value_t = 30, value_name = "N")]
    pub(crate) rate_limit: u32,
    /// Let in browsers from this origin, as in https://game.example; repeatable
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    pub(crate) allow_origin: Vec<HeaderValue>,
    /// Serve the shop even if its audit is `unknown`. The reason is recorded
    #[arg(long, value_name = "REASON")]
    pub(crate) accept_unknown: Option<String>,
    #[command(flatten, next_help_heading = "Players' tokens")]
    pub(crate) tokens: TokenRules,
}

#[derive(clap::Args)]
pub(crate) struct TokenRules {
    /// A public key in PEM: RSA, P-256, P-384 or Ed25519; repeatable
    #[arg(long, value_name = "FILE")]
    pub(crate) jwt_key: Vec<PathBuf>,
    /// A key set in JWKS
    #[arg(long, value_name = "FILE")]
    pub(crate) jwt_keys: Option<PathBuf>,
    /// The `iss` that they must have
    #[arg(long, value_name = "ISSUER")]
    pub(crate) jwt_issuer: Option<String>,
    /// The `aud` that they must have
    #[arg(long, value_name = "AUDIENCE")]
    pub(crate) jwt_audience: Option<String>,
    /// The claim that has the player's id
    #[arg(long, default_value = "sub", value_name = "CLAIM")]
    pub(crate) jwt_claim: String,
}

impl TokenRules {
    pub(crate) fn has_public_keys(&self) -> bool {
        !self.jwt_key.is_empty() || self.jwt_keys.is_some()
    }
}

#[derive(clap::Args)]
pub(crate) struct DatabaseArg {
    /// An SQLite file, or a postgres:// URL [default: the shop's name with .db]
    #[arg(long, value_name = "FILE|URL")]
    database: Option<String>,
}

impl DatabaseArg {
    fn given(&self) -> Option<String> {
        self.database.clone().or_else(|| std::env::var("TRADEPOST_DATABASE").ok())
    }

    pub(crate) fn or_for(&self, shop: &str) -> String {
        let stem = || Path::new(shop).file_stem().unwrap_or_default().to_string_lossy();
        self.given().unwrap_or_else(|| format!("{}.db", stem()))
    }

    /// The SQLite file, if one was named in another folder than the present one.
    pub(crate) fn file_elsewhere(&self) -> Option<PathBuf> {
        let file = PathBuf::from(self.given().filter(|it| !it.contains("://"))?);
        file.parent().is_some_and(|folder| folder != Path::new("")).then_some(file)
    }
}

fn origin(text: &str) -> Result<HeaderValue, String> {
    let text = text.trim_end_matches('/');
    let host = text.split_once("://").map(|(_, host)| host).filter(|it| !it.contains(['/', '*']));
    host.and_then(|_| text.to_ascii_lowercase().parse().ok())
        .ok_or_else(|| "write a scheme and a host, as in https://game.example".to_owned())
}
