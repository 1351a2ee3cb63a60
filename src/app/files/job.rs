//! Starts the work on a file that the user named, and brings a failure back to where they can mend it.

use super::dialogs::PathDialog;
use super::request::FileRequest;
use crate::app::base::{CommandContext, JobResult, Topic};
use crate::jobs::{Activity, SessionId};

/// Starts work that cannot pause, such as reading a file.
pub fn start<R: JobResult>(
    request: FileRequest,
    activity: Activity,
    topic: Topic,
    context: &mut CommandContext<'_>,
    work: impl FnOnce(&FileRequest) -> anyhow::Result<R> + Send + 'static,
) {
    let own_request = request.clone();
    let work = async move { work(&own_request) };
    start_in_slices(request, activity, topic, context, work);
}

pub fn start_in_slices<R: JobResult>(
    request: FileRequest,
    activity: Activity,
    topic: Topic,
    context: &mut CommandContext<'_>,
    work: impl Future<Output = anyhow::Result<R>> + Send + 'static,
) {
    context.notices.withdraw(topic);
    context.start(activity, topic, async move {
        let result = work.await;
        Ok(FileResult { request, result })
    });
}

struct FileResult<R> {
    request: FileRequest,
    result: anyhow::Result<R>,
}

impl<R: JobResult> JobResult for FileResult<R> {
    fn apply(
        self: Box<Self>,
        session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        let Self { request, result } = *self;
        match result {
            Ok(result) => Box::new(result).apply(session, context),
            Err(error) if request.is_typed && !context.dialog.is_open() => {
                context.sessions.show(session);
                context
                    .dialog
                    .open(PathDialog::after_failure(&request, &error));
                Ok(())
            }
            Err(error) => Err(error),
        }
    }
}
