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
        let mut launch = crate::app::Launch {
            engine: self.engine,
            running: (self.run || self.paused).then_some(self.run),
            ..Default::default()
        };
        if let Some(path) = self.source.search_results() {
            self.source.require()?;
            launch.findings = Some(crate::search::Findings::open(path)?);
        } else if let Some(link) = self.source.link()? {
            launch.open_link(link);
        } else if self.source.is_given() {
            let file = self.source.path().map(crate::session::FileRecord::of);
            let (loaded, soup) = self.source.load()?;
            launch.open_file(loaded, file);
            launch.soup = soup;
        } else {
            launch.rule = self.source.rule()?;
        }
        #[cfg(windows)]
        let _detached = super::console::detach();
        crate::app::run(launch)
    }

    #[cfg(not(feature = "app"))]
    pub fn open(self) -> anyhow::Result<()> {
        Err(super::UsageError(
            "this petri was built without the `app` feature, so it has no window; try `petri run`",
        )
        .into())
    }
}
