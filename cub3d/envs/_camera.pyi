from typing import final

from cub3d.envs.options import CameraOptions

@final
class ObservationBuffers: ...

@final
class Camera:
    def __new__(cls, options: CameraOptions) -> Camera: ...
