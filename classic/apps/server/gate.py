"""What keeps the server's memory bounded: so many requests at once, of such a size, sent within such a time."""

from __future__ import annotations

import asyncio

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

UPLOAD_SECONDS = 60  # a client that stalls must not keep its place in the queue for ever


class Gate:
    def __init__(self, app: ASGIApp, max_requests: int, max_body: int) -> None:
        self._app, self._max_requests, self._max_body = app, max_requests, max_body
        self._admitted = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            await self._app(scope, receive, send)
        elif self._admitted >= self._max_requests:
            detail = f"the queue of {self._max_requests} requests is full: try again"
            await JSONResponse({"detail": detail}, 503, {"Retry-After": "1"})(scope, receive, send)
        else:
            self._admitted += 1
            try:
                await self._app(scope, self._limited(receive), send)
            finally:
                self._admitted -= 1

    def _limited(self, receive: Receive) -> Receive:
        size, is_whole, deadline = 0, False, asyncio.get_running_loop().time() + UPLOAD_SECONDS

        async def limited() -> Message:
            nonlocal size, is_whole
            if is_whole:
                return await receive()
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, f"the body did not arrive within {UPLOAD_SECONDS} s") from None
            if message["type"] == "http.disconnect":
                raise HTTPException(400, "the connection closed before the body had arrived")
            size += len(message.get("body", b""))
            if size > self._max_body:
                raise HTTPException(413, f"the body is larger than the limit of {self._max_body:,} bytes")
            is_whole = not message.get("more_body")
            return message

        return limited
