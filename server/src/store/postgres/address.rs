//! The address of a database, as `--database` gives it. No message about it holds the password.

use super::tls::{self, Trust};
use anyhow::{Context, bail, ensure};
use std::path::PathBuf;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

const DEFAULT_PORT: u16 = 5432;
const EXAMPLE: &str = "postgres://USER:PASSWORD@HOST:5432/DATABASE";

pub(crate) struct Address {
    pub(super) config: tokio_postgres::Config,
    pub(super) tls: MakeRustlsConnect,
}

impl Address {
    /// Reads a URL as PostgreSQL's own programs do, with their `sslmode` and `sslrootcert`.
    pub(crate) fn parse(url: &str) -> anyhow::Result<Self> {
        let url = url.trim();
        ensure!(
            url.starts_with("postgres://") || url.starts_with("postgresql://"),
            "--database must have the form {EXAMPLE}"
        );
        // The rest of the password would be taken for the host, and be shown in messages.
        let has_stray_at =
            url.matches('@').count() > 1 || url.find("password=").is_some_and(|at| url[at..].contains('@'));
        ensure!(!has_stray_at, "in --database, write an @ inside a name or password as %40");
        let host_at = url.find('@').unwrap_or(0);
        let query_at = url[host_at..].find('?').map_or(url.len(), |offset| host_at + offset);
        let (base, query) = url.split_at(query_at);

        // The client library knows neither of the two options for TLS.
        let mut mode = "prefer".to_owned();
        let mut roots = None;
        let mut others = Vec::new();
        for option in query.split(['?', '&']).filter(|option| !option.is_empty()) {
            match form_urlencoded::parse(option.as_bytes()).next() {
                Some((key, value)) if key == "sslmode" => mode = value.into_owned(),
                Some((key, value)) if key == "sslrootcert" => roots = Some(value.into_owned()),
                _ => others.push(option),
            }
        }
        let mut config: tokio_postgres::Config = format!("{base}?{}", others.join("&"))
            .parse()
            .with_context(|| format!("--database is not like {EXAMPLE}"))?;
        ensure!(!config.get_hosts().is_empty(), "--database names no host, as in {EXAMPLE}");
        let (ssl_mode, trust) = tls_options(&mode, roots.as_deref())?;
        config.ssl_mode(ssl_mode);
        if config.get_application_name().is_none() {
            config.application_name("snake-server");
        }
        Ok(Self { config, tls: MakeRustlsConnect::new(tls::client_config(trust)?) })
    }

    /// The first host and its port, unless that is a Unix socket.
    pub(crate) fn host(&self) -> Option<(&str, u16)> {
        let port = self.config.get_ports().first().copied().unwrap_or(DEFAULT_PORT);
        match self.config.get_hosts().first()? {
            Host::Tcp(name) => Some((name, port)),
            #[cfg(unix)]
            Host::Unix(_) => None,
        }
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.host() {
            Some((name, port)) => write!(f, "PostgreSQL at {name}:{port}"),
            None => write!(f, "PostgreSQL on this machine"),
        }
    }
}

fn tls_options(mode: &str, roots: Option<&str>) -> anyhow::Result<(SslMode, Trust)> {
    let file = roots.filter(|&roots| roots != "system").map(PathBuf::from);
    Ok(match (mode, roots) {
        ("disable", _) => (SslMode::Disable, Trust::Anyone),
        ("verify-full", _) | ("prefer" | "require", Some("system")) => (SslMode::Require, Trust::Named(file)),
        ("verify-ca", _) | ("require", Some(_)) => (SslMode::Require, Trust::Signed(file)),
        ("require", None) => (SslMode::Require, Trust::Anyone),
        ("allow" | "prefer", _) => (SslMode::Prefer, Trust::Anyone),
        _ => bail!("in --database, sslmode must be disable, prefer, require, verify-ca or verify-full"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_works_as_people_write_it() {
        for (url, password, mode) in [
            ("postgres://snake:sesame@db/snake", "sesame", SslMode::Prefer),
            (" postgresql://snake:a?b/c#d:e@db:5432/snake?sslmode=require\n", "a?b/c#d:e", SslMode::Require),
            ("postgres://snake:a%40b@db/snake?connect_timeout=3&sslmode=disable", "a@b", SslMode::Disable),
        ] {
            let address = Address::parse(url).unwrap();
            assert_eq!(address.to_string(), "PostgreSQL at db:5432");
            assert_eq!(address.config.get_password(), Some(password.as_bytes()));
            assert_eq!((address.config.get_dbname(), address.config.get_ssl_mode()), (Some("snake"), mode));
        }
    }

    #[test]
    fn a_bad_address_names_its_fault_and_not_its_password() {
        for (url, fault) in [
            ("mysql://snake:sesame@db/snake", "must have the form"),
            ("host=db password=sesame", "must have the form"),
            ("postgres://snake:open@sesame@db/snake", "%40"),
            ("postgres://db/snake?user=snake&password=open@sesame", "%40"),
            ("postgres://snake:sesame@db:port/snake", "port"),
            ("postgres://snake:sesame/snake", "port"),
            ("postgres://snake:sesame@/snake", "no host"),
            ("postgres://snake:sesame@db/snake?colour=red", "colour"),
            ("postgres://snake:sesame@db/snake?sslmode=yes", "sslmode must be"),
            ("postgres://snake:sesame@db/snake?sslmode=verify-full&sslrootcert=/no/such.pem", "/no/such.pem"),
        ] {
            let message = format!("{:#}", Address::parse(url).err().unwrap());
            assert!(message.contains(fault) && !message.contains("sesame"), "{url}: {message}");
        }
    }
}
