"""What a worker is asked to do. It is the only module here that the server itself imports."""

import time

from msgspec import Struct

from service.sharing.pictures import Picture


class Draw(Struct, frozen=True):
    picture: Picture

    def run(self) -> tuple[bytes, float]:
        """The file, and the processor's seconds that it took."""
        from service.sharing.drawing.png import png_of  # It loads Pillow, which the server never does.

        began = time.process_time()
        return png_of(self.picture), time.process_time() - began
