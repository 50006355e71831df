"""Compresses streams in other threads, while this one gets on with the pages."""

import zlib
from concurrent.futures import Future, ThreadPoolExecutor

from pikepdf import Name, Object, Pdf, Stream

THREADS = 4


class Compressor:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf, self._threads = pdf, ThreadPoolExecutor(THREADS)
        self._waiting: list[tuple[Stream, Future[bytes]]] = []

    def stream(self, data: bytes, head: Object | None = None) -> Stream:
        """It is empty until `finish`."""
        stream = self.pdf.make_stream(b"", head)
        self._waiting.append((stream, self._threads.submit(zlib.compress, data)))
        return stream

    def finish(self) -> None:
        for stream, packed in self._waiting:
            stream.write(packed.result(), filter=Name.FlateDecode)
        self._threads.shutdown()
