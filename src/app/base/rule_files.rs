//! What happens to a rule file that is opened, dropped or pasted: it is installed, and used.

use super::context::{CommandContext, JobResult};
use super::notices::Topic;
use crate::formats::{self, Installed, Loaded};
use crate::jobs::{Activity, SessionId};
use crate::rule::Rule;

/// The result of reading a text that may have been a rule file.
pub struct WithRuleFile<R> {
    rule: Option<Rule>,
    /// `None` if there is no pattern to open, and the board is to take the rule.
    pattern: Option<R>,
}

impl<R: JobResult> WithRuleFile<R> {
    /// For the board on screen. A rule file alone changes its rule, and keeps its cells.
    pub fn on_board(loaded: Loaded, open: impl FnOnce(Loaded) -> R) -> Self {
        if !loaded.is_rule_alone() {
            return Self::opening(loaded, open);
        }
        Self {
            rule: loaded.rule_file.map(|file| file.rule),
            pattern: None,
        }
    }

    /// A rule file alone opens as an empty board.
    pub fn opening(mut loaded: Loaded, open: impl FnOnce(Loaded) -> R) -> Self {
        Self {
            rule: loaded.rule_file.take().map(|file| file.rule),
            pattern: Some(open(loaded)),
        }
    }
}

impl<R: JobResult> JobResult for WithRuleFile<R> {
    fn apply(
        self: Box<Self>,
        id: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        if let Some(rule) = &self.rule {
            install_rule(rule.clone(), context);
        }
        match (self.pattern, self.rule, context.sessions.get_mut(id)) {
            (Some(pattern), _, _) => Box::new(pattern).apply(id, context),
            (None, Some(rule), Some(session)) => {
                let before = session.board().rule().clone();
                let changed = session.set_rule(rule.with_grid(before.grid()));
                changed.map_err(|error| {
                    anyhow::anyhow!(
                        "The board keeps its rule: {error}. Clear it, or use a new tab."
                    )
                })?;
                tell_of_new_table(&before, &rule, context);
                Ok(())
            }
            (None, _, _) => Ok(()),
        }
    }
}

/// Says so if a board's rule has kept its name but changed its table, which nothing else shows.
pub fn tell_of_new_table(before: &Rule, after: &Rule, context: &mut CommandContext<'_>) {
    if after.is_other_table_named_as(before) {
        let name = after.notation();
        let notice = format!("This table of {name} differs from the board's, and replaces it.");
        // Mere news would give way at once to that of the file's installation.
        context.notices.warn_of_each(Topic::General, [notice]);
    }
}

/// Writes the rule's file into the user's folder, in the background.
pub fn install_rule(rule: Rule, context: &mut CommandContext<'_>) {
    let Some(folder) = context.rules_folder.0.clone() else {
        return;
    };
    context.start(Activity::Saving, Topic::General, async move {
        formats::install(&rule, &folder)
            .map_err(|error| anyhow::anyhow!("The rule could not be installed: {error}"))
    });
}

impl JobResult for Installed {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let mut notice = format!("Installed {}", self.path.display());
        if let Some(name) = self.earlier.as_ref().and_then(|path| path.file_name()) {
            notice += &format!(". The file that it replaces is now {}", name.display());
        }
        context.notices.tell(notice);
        Ok(())
    }
}
