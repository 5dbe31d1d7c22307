//! A PostgreSQL of the test's own, on loopback.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const PASSWORD: &str = "the-databases-own-password";

pub(crate) struct Cluster {
    pub(crate) folder: PathBuf,
    port: u16,
}

/// Debian keeps the programs off the path.
pub(crate) fn program(name: &str) -> Command {
    let versions = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten();
    let folder = versions
        .map(|it| it.unwrap().path().join("bin"))
        .filter(|it| it.join("initdb").exists())
        .max();
    Command::new(folder.unwrap_or_default().join(name))
}

/// PostgreSQL does not run as root, so it runs as whoever owns its folder.
fn as_owner(mut command: Command, folder: &Path) -> Command {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;
        command.uid(folder.metadata().unwrap().uid());
    }
    command.current_dir(folder);
    command
}

/// Gives a file to `nobody`, if the tests run as root.
pub(crate) fn hand_over(path: &Path) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::chown(path, Some(65_534), None);
}

impl Cluster {
    pub(crate) fn new(parent: &Path) -> Self {
        hand_over(parent);
        let mut init = as_owner(program("initdb"), parent);
        let made = init
            .args([
                "-D",
                "postgres",
                "-U",
                "shop",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--locale=C",
                "--no-sync",
            ])
            .output();
        assert!(made.as_ref().is_ok_and(|it| it.status.success()), "install PostgreSQL: {made:?}");
        let mut cluster = Self { folder: parent.join("postgres"), port: 0 };
        // Another test can take a port between the choice and the start.
        for _ in 0..5 {
            cluster.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            if cluster.start() {
                return cluster;
            }
        }
        panic!("PostgreSQL does not start");
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://shop:{PASSWORD}@127.0.0.1:{}/postgres", self.port)
    }

    pub(crate) fn sql(&self, sql: &str) {
        postgres::Client::connect(&self.url(), postgres::NoTls)
            .unwrap()
            .batch_execute(sql)
            .unwrap();
    }

    fn control(&self, args: &[&str]) -> bool {
        as_owner(program("pg_ctl"), &self.folder)
            .args(["-D", "."])
            .args(args)
            .output()
            .unwrap()
            .status
            .success()
    }

    pub(crate) fn start(&self) -> bool {
        self.control(&["start", "-l", "log", "-o", &format!("-h 127.0.0.1 -p {} -k ''", self.port)])
    }

    /// As a crash would.
    pub(crate) fn stop(&self) {
        self.control(&["stop", "-m", "immediate"]);
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.stop();
    }
}
