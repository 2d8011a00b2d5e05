import asyncio
from contextlib import ExitStack

import pytest_asyncio


@pytest_asyncio.fixture(params=["firefox", "webkit"], loop_scope="session")
async def window(request, web, tmp_path, monkeypatch):
    """It needs `web` so as to close before the server does."""
    from tests.web.engines import launching

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("SE_GECKODRIVER", raising=False)
    running = ExitStack()
    engine = getattr(launching, request.param)(tmp_path)
    yield await asyncio.to_thread(running.enter_context, engine)
    await asyncio.to_thread(running.close)
