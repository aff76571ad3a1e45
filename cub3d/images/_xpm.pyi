from collections.abc import Callable
from typing import final

import numpy as np
from numpy.typing import NDArray

class XpmError(ValueError): ...

@final
class XpmReader:
    def __new__(
        cls, data: bytes, look_up_name: Callable[[bytes], int | None], xpm42: bool = False
    ) -> XpmReader: ...
    def read_string(self) -> tuple[bytes, int] | None: ...
    def decode(self, width: int, height: int, colours: int, code_length: int) -> NDArray[np.uint32]: ...
