"""A Dask client that fails with one exception, and prints nothing of Dask's own workings."""

import logging
import warnings
from typing import Any

import distributed
from distributed.utils import silence_logging_cmgr


class Client(distributed.Client):
    def start(self, **options: Any) -> None:
        try:
            # Dask's own time limit ends once a port is open, and the dashboard's port then stays silent.
            super().start(callback_timeout=options["timeout"] + 1, **options)
        except BaseException:
            self.close()  # at exit it could no longer close, and would print a traceback
            raise

    def submit(self, *arguments: Any, **options: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # a word table or a model, by design
            return super().submit(*arguments, **options)

    def close(self, *arguments: Any, **options: Any) -> Any:
        # Closing cancels the search for a lost scheduler, which Dask logs with a traceback.
        with silence_logging_cmgr(logging.CRITICAL):
            return super().close(*arguments, **options)
