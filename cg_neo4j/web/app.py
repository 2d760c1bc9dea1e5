"""The application: the routes, the page's files, and errors as JSON."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from cg_neo4j.errors import (
    CgneoError,
    DatabaseError,
    DownloadError,
    EmptyMemoryError,
    InputError,
    NotFoundError,
    UsageError,
)
from cg_neo4j.formats import records
from cg_neo4j.memory.workbench import ConflictError, Workbench
from cg_neo4j.web import correcting, documents, exploring, reading, schemas, teaching
from cg_neo4j.web.guard import MAX_UPLOAD_BYTES, Guard

STATIC = Path(__file__).parent / "static"

_STATUSES: dict[type[CgneoError], int] = {
    NotFoundError: 404,
    ConflictError: 409,
    InputError: 422,
    UsageError: 422,
    EmptyMemoryError: 422,
    DownloadError: 502,
    DatabaseError: 503,
}


def create_app(bench: Workbench, token: str) -> FastAPI:
    """`token` must be safe in a URL's path."""
    # FastAPI's own pages about the API load their scripts from a CDN.
    app = FastAPI(
        title="cgneo",
        summary="Parse, ask, teach and explore one memory.",
        version=version("cg-neo4j"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    # `Guard` checks the token. This dependency only puts it in the OpenAPI document.
    api = APIRouter(
        prefix="/api",
        dependencies=[Depends(HTTPBearer(auto_error=False))],
        responses={
            422: {"model": schemas.Failure, "description": "The request cannot be met as it is."},
            503: {"model": schemas.Failure, "description": "Neo4j cannot be reached or used."},
        },
    )
    for area in (documents, correcting, reading, teaching):
        api.include_router(area.routes(bench))
    api.include_router(exploring.routes(bench.memory))
    app.include_router(api)

    @app.get("/", include_in_schema=False)
    def page() -> HTMLResponse:
        html = (STATIC / "index.html").read_text(encoding="utf-8")
        return HTMLResponse(
            html.replace("{static}", f"/static/{token}").replace(
                "{upload_limit}", str(MAX_UPLOAD_BYTES)
            )
        )

    # Windows's registry can give scripts a type that browsers refuse for modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount(f"/static/{token}", StaticFiles(directory=STATIC))
    for kind in (CgneoError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _failure)
    app.add_middleware(Guard, token=token)
    return app


def _failure(_: Request, error: Exception) -> Response:
    record: records.Record = {"error": str(error)}
    if isinstance(error, HTTPException):
        status, record["error"] = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3]]
        status, record["error"] = 422, "; ".join(faults)
    else:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    if isinstance(error, ConflictError):
        record["current"] = schemas.of_draft(error.current).model_dump(mode="json")
    return Response(records.dumps(record), status, media_type="application/json")
