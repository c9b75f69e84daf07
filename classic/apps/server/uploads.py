"""The files in a request, and work that is dropped if its client leaves first."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

T = TypeVar("T")
MAX_PARTS = 8
BINARY = {"type": "string", "format": "binary"}


def body_schema(*names: str, optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """For OpenAPI. A single file may also be the whole body."""
    form = {"type": "object", "properties": dict.fromkeys((*names, *optional), BINARY), "required": list(names)}
    whole = {"image/*": {"schema": BINARY}} if len(names) == 1 else {}
    return {"requestBody": {"required": True, "content": {**whole, "multipart/form-data": {"schema": form}}}}


async def files_in(request: Request, *names: str) -> dict[str, bytes]:
    """Every uploaded file by its part's name. A lone file, or the whole body, is the one wanted, whatever its name."""
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        async with request.form(max_files=MAX_PARTS, max_fields=MAX_PARTS) as form:
            if fields := [name for name, part in form.items() if not isinstance(part, UploadFile)]:
                raise HTTPException(422, f'the part "{fields[0]}" is no file: put options in the query string')
            files = {name: await part.read() for name, part in form.items() if isinstance(part, UploadFile)}
    else:
        files = {"": await request.body()}
    if len(files) == len(names) == 1:
        return {names[0]: files.popitem()[1]}
    if missing := [name for name in names if name not in files]:
        raise HTTPException(422, f'send multipart/form-data with a file named "{missing[0]}"')
    return files


async def while_connected(request: Request, workers: Executor, work: Callable[[], T]) -> T:
    """The body must have been read, so that all that can still arrive is the client's leaving."""
    result, leaving = asyncio.wrap_future(workers.submit(work)), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((result, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not result.done():
            raise HTTPException(400, "the connection closed before the answer was ready")
        return result.result()
    finally:
        result.cancel()  # which takes it off the queue, unless it has begun
        leaving.cancel()
