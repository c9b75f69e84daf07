"""The routes."""

import base64
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from functools import partial
from time import perf_counter
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from classic.apps.find import Lookup, listing
from classic.apps.find.pictures import find_picture
from classic.apps.server.gate import Gate
from classic.apps.server.uploads import body_schema, files_in, while_connected
from classic.apps.watch import differences
from classic.apps.watch.sight import Sight, is_tree, look
from classic.core.errors import ClassicError, InputError, NoSuchWindow, SettingsError, UnavailableError
from classic.core.node import Node
from classic.core.overlay import marked, png_bytes
from classic.core.quoting import json_text
from classic.engine import Engine, trace
from classic.formats import FORMATS, render
from classic.formats.omniparser import entries, listed_nodes
from classic.stages.windows.choice import narrowed
from classic.version import VERSION

FormatName = StrEnum("FormatName", list(FORMATS))  # type: ignore[misc]
MEDIA_TYPES = {".json": "application/json", ".yaml": "application/yaml", ".txt": "text/plain"}
STATUSES = {NoSuchWindow: 404, InputError: 400, SettingsError: 422}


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
        404: "No window has that title.",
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
    async def parse(request: Request, body: ParseRequest) -> Parsed:
        """The screen as OmniParser's flat list, with its numbered picture."""
        return await while_connected(request, workers, lambda: _parsed(engine, body.base64_image))

    @app.post("/tree", responses=FAILURES, openapi_extra=body_schema("image"))
    async def tree(
        request: Request, format: FormatName | None = None, interactive: bool = False, window: str | None = None
    ) -> Response:
        """The tree of an image file."""
        image = (await files_in(request, "image"))["image"]
        work = partial(_tree, engine, image, format or "json", interactive, window)
        return await while_connected(request, workers, work)

    @app.post("/find", responses=FAILURES, openapi_extra=body_schema("image", optional=("crop",)))
    async def find_element(
        request: Request,
        command: str | None = None,
        role: str | None = None,
        exact: bool = False,
        within: str | None = None,
        unique: bool = False,
        window: str | None = None,
        limit: Annotated[int, Query(ge=1)] = 5,
    ) -> Response:
        """What `command` means, or what looks like `crop`, in an image file or a stored tree; best first."""
        files = await files_in(request, "image")
        if (command is None) is ("crop" not in files):
            raise SettingsError('give either a command, or a file named "crop"')

        def search() -> object:
            sight = _sight(engine, files["image"], "the body", window)
            if command is None:
                found = find_picture(sight.root, sight.screen, files["crop"], role=role, within=within, engine=engine)
                return listing(found, limit, unique, sight.root)
            lookup = Lookup(command, role, exact, within)
            return listing(lookup.matches(sight.root), limit, unique, sight.root, lookup)

        return _json(await while_connected(request, workers, search))

    @app.post("/diff", responses=FAILURES, openapi_extra=body_schema("before", "after"))
    async def diff(request: Request, window: str | None = None) -> Response:
        """The list of changes between two image files or stored trees."""
        files = await files_in(request, "before", "after")
        sights = (_sight(engine, files[name], name, window) for name in ("before", "after"))
        return _json([c.to_dict() for c in await while_connected(request, workers, lambda: differences(*sights))])

    return app


def _json(answer: object) -> Response:
    return Response(json_text(answer).encode(errors="replace") + b"\n", media_type=MEDIA_TYPES[".json"])


def _sight(engine: Engine, data: bytes, name: str, window: str | None) -> Sight:
    sight = Sight(Node.from_json(data)) if is_tree(data) else look(engine, data, name)
    return sight if window is None else sight._replace(root=narrowed(sight.root, window))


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


def _tree(engine: Engine, image: bytes, form: str, interactive: bool, window: str | None) -> Response:
    root = trace(engine, image, "the body").root
    root = root if window is None else narrowed(root, window)
    text = render(root.interactive() if interactive else root, form)
    return Response(text + "\n", media_type=MEDIA_TYPES[FORMATS[form].suffix])


async def _failed(request: Request, error: ClassicError) -> Response:
    # `decode` begins its messages with the name that it was given.
    is_format = isinstance(error, UnavailableError) and str(error).startswith(
        ("base64_image:", "the body:", "before:", "after:", "image:")
    )
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 415 if is_format else 503)
    return JSONResponse({"detail": str(error)}, status)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer would send the whole image back."""
    causes = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
    return JSONResponse({"detail": "; ".join(causes)}, 422)
