from contextlib import nullcontext
from typing import Annotated

import typer

from app.cli.startup import monitored, opened_site


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    demo: Annotated[bool, typer.Option("--demo", help="Add a game against bots.")] = False,
    clock: Annotated[
        bool, typer.Option(help="Run the scheduler. Turn this off if `warpost worker` runs it.")
    ] = True,
) -> None:
    """Migrate the database, then run the site, the API and the scheduler."""
    import uvicorn

    from app.main import create_app
    from app.server.admin.alerts import ADMINISTRATORS
    from app.server.auth.invitations import signup_policy
    from app.server.web.members_only import record_closing
    from app.worker import working

    reachable = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    with opened_site(f"http://{reachable}:{port}") as site:
        record_closing(site)
        app = create_app(site)
        if demo:
            from app.features.practice.demo import open_demo

            typer.echo(open_demo(site))
        typer.echo(f"Warpost is at {site.config.base_url}")
        if not site.db.rows(ADMINISTRATORS.limit(1)):
            typer.echo("It has no administrator. Sign up, then run: warpost account promote NAME")
            if signup_policy(site) == "invite":
                typer.echo("For a link to sign up with, run: warpost account invite")
        with monitored(site), working(site) if clock else nullcontext():
            # Access logs would hold invitations and other secret URLs.
            uvicorn.run(
                app,
                host=host,
                port=port,
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
            )
