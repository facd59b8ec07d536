"""Putting the server together, and running it."""

import secrets
import socket
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Literal

import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from platformdirs import user_data_path

from sensewalk.core import InputError, SensewalkError
from sensewalk.formats.tables.records import mended
from sensewalk.jobs.table import Options
from sensewalk.report.pages import templates
from sensewalk.server import screens
from sensewalk.server.api import api
from sensewalk.server.dictionaries import Dictionaries
from sensewalk.server.guard import Guard
from sensewalk.server.store import Store
from sensewalk.server.warm import WarmJobs
from sensewalk.version import __version__

_NAMED_FAULTS = 5


def _refused(request: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, RequestValidationError):
        faults = error.errors()[:_NAMED_FAULTS]
        message = " ".join(f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg']}." for one in faults)
    return JSONResponse({"detail": mended(message)}, 422)


def create_app(store: Store, jobs: WarmJobs) -> FastAPI:
    app = FastAPI(title="sensewalk", version=__version__, docs_url=None, redoc_url=None)
    app.include_router(api(jobs), dependencies=[Depends(HTTPBearer())])
    routers = (
        screens.dictionary_routes(Dictionaries(store, jobs)),
        screens.claim_routes(jobs),
        screens.explore_routes(jobs),
    )
    for router in routers:
        app.include_router(router, include_in_schema=False)
    for kind in (SensewalkError, RequestValidationError):
        app.add_exception_handler(kind, _refused)

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return screens.rendered("workbench.html", languages=list(jobs.networks))

    @app.get("/static/{name}", include_in_schema=False)
    def static(name: Literal["style.css", "workbench.css", "filter.js", "workbench.js"]) -> Response:
        text = templates("sensewalk.server").get_template(name).render()
        return Response(text, media_type="text/css" if name.endswith(".css") else "text/javascript")

    return app


def run(port: int, folder: str | None, opens_browser: bool, options: Options) -> None:
    store, jobs = Store(Path(folder).expanduser() if folder else user_data_path("sensewalk", False)), WarmJobs(options)
    for name, is_named in (
        ("check", options["corpus"] or options["model"] != "default"),
        ("score", options["lexicon"]),
    ):
        if is_named:  # So that a wrong file shows now.
            jobs(name)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"Cannot listen on port {port}: {error.strerror}. Give another --port, or 0.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or an answer's body waits 40 ms behind its head.
    token, port = secrets.token_urlsafe(24), listener.getsockname()[1]
    app, address = Guard(create_app(store, jobs), token, port), f"http://127.0.0.1:{port}/?token={token}"
    print(address, flush=True)
    if opens_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    config = uvicorn.Config(
        app, ws="none", lifespan="off", log_level="warning", proxy_headers=False, server_header=False
    )
    uvicorn.Server(config).run([listener])
