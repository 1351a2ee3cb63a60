//! `petri` with no subcommand: the window.

use clap::Args;

use super::source::Source;
use crate::engine::EngineKind;

#[derive(Args)]
pub struct Window {
    #[command(flatten)]
    source: Source,
    /// What computes the generations
    #[arg(long, value_enum)]
    engine: Option<EngineKind>,
    /// Start running
    #[arg(long, conflicts_with = "paused")]
    run: bool,
    /// Start paused
    #[arg(long)]
    paused: bool,
}

impl Window {
    #[cfg(feature = "app")]
    pub fn open(self) -> anyhow::Result<()> {
        let (loaded, soup) = self
            .source
            .is_given()
            .then(|| self.source.load())
            .transpose()?
            .unzip();
        let (document, warnings) = loaded
            .map(|loaded| (loaded.document, loaded.warnings))
            .unzip();
        crate::app::run(crate::app::Launch {
            rule: self.source.rule.clone().filter(|_| document.is_none()),
            document,
            path: self.source.path().map(ToOwned::to_owned),
            warnings: warnings.unwrap_or_default(),
            soup: soup.flatten(),
            engine: self.engine,
            running: (self.run || self.paused).then_some(self.run),
        })
    }

    #[cfg(not(feature = "app"))]
    pub fn open(self) -> anyhow::Result<()> {
        Err(super::UsageError(
            "this petri was built without the `app` feature, so it has no window; try `petri run`",
        )
        .into())
    }
}
