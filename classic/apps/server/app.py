"""The routes."""

import asyncio
import base64
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from time import perf_counter
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from classic.apps.server.gate import Gate
from classic.core.errors import ClassicError, InputError, UnavailableError
from classic.core.overlay import marked, png_bytes
from classic.engine import Engine, trace
from classic.formats import FORMATS, render
from classic.formats.omniparser import entries, listed_nodes
from classic.version import VERSION

FormatName = StrEnum("FormatName", list(FORMATS))  # type: ignore[misc]
MEDIA_TYPES = {".json": "application/json", ".yaml": "application/yaml", ".txt": "text/plain"}
IMAGE_BODY = {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}


class ParseRequest(BaseModel):
    base64_image: str = Field(description="An image file's bytes in base64.")


class Entry(BaseModel):
    type: Literal["text", "icon"]
    bbox: list[float] = Field(description="Left, top, right and bottom, from 0 to 1.")
    interactivity: bool
    content: str
    source: str


class Parsed(BaseModel):
    som_image_base64: str = Field(description="A PNG with each entry's index drawn on it.")
    parsed_content_list: list[Entry]
    latency: float = Field(description="Seconds.")


class Failure(BaseModel):
    detail: str


FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": meaning}
    for status, meaning in {
        400: "The image cannot be read, or has too many pixels.",
        408: "The body came too slowly.",
        413: "The body is too large.",
        415: "The image's format needs an extra that is not installed.",
        422: "A field or parameter is missing or wrong.",
        503: "The queue is full, or a model does not answer.",
    }.items()
}


def create_app(engine: Engine, jobs: int, max_requests: int, max_body: int) -> FastAPI:
    app = FastAPI(title="classic", version=VERSION, summary="A screenshot in, an accessibility tree out.")
    app.add_middleware(Gate, max_requests=max_requests, max_body=max_body)
    app.exception_handler(ClassicError)(_failed)
    app.exception_handler(RequestValidationError)(_invalid)
    # Few threads, and always the same ones: each keeps a screen's worth of memory.
    workers = ThreadPoolExecutor(jobs)

    @app.get("/probe/")
    async def probe() -> dict[str, str]:
        """Whether the server is up."""
        return {"message": "Omniparser API ready"}

    @app.post("/parse/", responses=FAILURES)
    async def parse(body: ParseRequest) -> Parsed:
        """The screen as OmniParser's flat list, with its numbered picture."""
        return await asyncio.wrap_future(workers.submit(_parsed, engine, body.base64_image))

    @app.post("/tree", responses=FAILURES, openapi_extra={"requestBody": IMAGE_BODY})
    async def tree(request: Request, format: FormatName | None = None, interactive: bool = False) -> Response:
        """The tree of the image file that is the request's body."""
        work = workers.submit(_tree, engine, await request.body(), format or "json", interactive)
        return await asyncio.wrap_future(work)

    return app


def _parsed(engine: Engine, encoded: str) -> Parsed:
    started = perf_counter()
    try:
        image = base64.b64decode(encoded.rpartition(",")[2])  # also the end of a data: URL
    except ValueError as error:
        raise InputError(f"base64_image: not base64 ({error})") from error
    found = trace(engine, image, "base64_image")
    picture = marked(found.scene.screen, dict(enumerate(listed_nodes(found.root))))
    return Parsed(
        som_image_base64=base64.b64encode(png_bytes(picture)).decode(),
        parsed_content_list=[Entry(**entry) for entry in entries(found.root)],
        latency=perf_counter() - started,
    )


def _tree(engine: Engine, image: bytes, form: str, interactive: bool) -> Response:
    root = trace(engine, image, "the body").root
    text = render(root.interactive() if interactive else root, form)
    return Response(text + "\n", media_type=MEDIA_TYPES[FORMATS[form].suffix])


async def _failed(request: Request, error: ClassicError) -> Response:
    # `decode` begins its messages with the name that it was given.
    is_format = isinstance(error, UnavailableError) and str(error).startswith(("base64_image:", "the body:"))
    return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 415 if is_format else 503)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer would send the whole image back."""
    causes = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
    return JSONResponse({"detail": "; ".join(causes)}, 422)
