//! The options that name a studio's front end.

use std::path::PathBuf;

use clap::Args;

use crate::clients::Target;

#[derive(Args)]
pub struct TargetChoice {
    /// Play on this command, which speaks the client protocol
    #[arg(long, value_name = "CMD", value_parser = command, group = "target")]
    client: Option<String>,
    /// Play on this page, an address or an HTML file, in Chrome or Chromium
    #[arg(long, value_name = "URL", value_parser = address, group = "target")]
    url: Option<String>,
    /// The browser for --url [default: $CHROME, or the one that is installed]
    #[arg(long, value_name = "FILE", requires = "url")]
    browser: Option<PathBuf>,
}

impl TargetChoice {
    pub fn target(self) -> Option<Target> {
        self.client.map(Target::Command).or(self.url.map(|url| Target::Page { url, browser: self.browser }))
    }
}

#[derive(Debug, thiserror::Error)]
enum TargetError {
    #[error("the command is empty")]
    EmptyCommand,
    #[error("this is no file, and does not start with http:// or https://")]
    NotAPage,
}

/// A variable that is not set, in a CI script, gives an empty command.
fn command(text: &str) -> Result<String, TargetError> {
    if text.trim().is_empty() { Err(TargetError::EmptyCommand) } else { Ok(text.to_owned()) }
}

fn address(text: &str) -> Result<String, TargetError> {
    let (path, query) = text.split_at(text.find('?').unwrap_or(text.len()));
    let file = || Some(format!("{}{query}", url::Url::from_file_path(dunce::canonicalize(path).ok()?).ok()?));
    Target::address(text).or_else(file).ok_or(TargetError::NotAPage)
}
