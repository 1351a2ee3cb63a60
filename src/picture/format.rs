//! The kinds of picture file that can be written.

use std::path::Path;

use super::PictureError;
use super::animation::animate;
use super::figure::Figure;
use super::options::PictureOptions;
use crate::board::Board;
use crate::slices::Observer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
    Gif,
}

impl PictureFormat {
    pub const ALL: [Self; 3] = [Self::Png, Self::Svg, Self::Gif];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }

    /// The bytes of the file. The engine is shown to `observe` after every advance.
    pub async fn draw(
        self,
        board: &Board,
        options: &PictureOptions,
        observe: Observer<'_>,
    ) -> Result<Vec<u8>, PictureError> {
        match self {
            Self::Png => Figure::new(board, options, observe).await?.png(),
            Self::Svg => Ok(Figure::new(board, options, observe)
                .await?
                .svg()
                .into_bytes()),
            Self::Gif => animate(board, options, observe).await,
        }
    }
}
