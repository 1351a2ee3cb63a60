//! Choosing the rule: from a list, by its text, or by switching its births and survivals.

mod chooser;
mod conditions;
mod panel;

pub use self::panel::RulePanel;
