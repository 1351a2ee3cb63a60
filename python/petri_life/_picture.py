"""Pictures of boards, which a notebook shows with no network."""

from base64 import b64encode
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._values import FilePath

Theme = Literal["dark", "light", "classic", "color_safe"]


@dataclass(frozen=True)
class Picture:
    """A still or moving picture. `data` has the bytes of its file."""

    format: Literal["png", "gif"]
    data: bytes = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes the file. If that fails, an existing one is left as it was."""
        _native.write_file(path, self.data)

    def _repr_html_(self) -> str:
        encoded = b64encode(self.data).decode()
        return f'<img alt="Cells" src="data:image/{self.format};base64,{encoded}">'
