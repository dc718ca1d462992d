"""`serve`: builds, serves, and builds again whenever a source changes."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from betverdict.commands.build import Options, build_site
from betverdict.commands.options import Jobs, Precision, Shoes, SiteFolder, precision_of
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import Reporter
from betverdict.errors import InputError, in_words

if TYPE_CHECKING:
    from betverdict.site.preview import Preview
    from betverdict.site.project import Project


def serve(
    folder: SiteFolder = Path(),
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    precision: Precision = None,
    shoes: Shoes = None,
    jobs: Jobs = None,
) -> None:
    """Build and preview a site, and do so again whenever a source changes."""
    from betverdict.site.project import Project  # here, so that other commands start sooner

    options = Options(shoes=shoes, precision=precision_of(precision), jobs=jobs)
    with TerminalReporter() as reporter, suppress(KeyboardInterrupt):
        _serve(Project(folder), options, port, reporter)


def _serve(project: "Project", options: Options, port: int, reporter: Reporter) -> None:
    from watchfiles import watch

    from betverdict.site.preview import Preview
    from betverdict.site.project import SOURCE_FOLDERS
    from betverdict.site.sources import is_scratch

    project.bet_folder_files()  # a folder that is no site is refused, not watched
    root = project.folder.resolve()
    try:
        preview = Preview(project.output_folder(options.out), port)
    except OSError as error:
        raise InputError(f"--port: cannot use {port} ({error.strerror}); choose another") from None

    def is_source(_: object, path: str) -> bool:
        is_in_sources = any(Path(path).is_relative_to(root / folder) for folder in SOURCE_FOLDERS)
        return is_in_sources and not is_scratch(Path(path).relative_to(root))

    with preview:
        Thread(target=preview.serve_forever, daemon=True).start()
        reporter.say(f"Serving http://127.0.0.1:{preview.server_port}/ until Ctrl-C")
        # The first turn times out with no change, so the watch is already on during the first build.
        turns = watch(
            root,
            watch_filter=is_source,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            for turn, changes in enumerate(turns):
                if changes or turn == 0:
                    _rebuild(project, options, preview, reporter)
        finally:
            preview.shutdown()


def _rebuild(project: "Project", options: Options, preview: "Preview", reporter: Reporter) -> None:
    try:
        if project.sources.drafts():
            project = replace(project, with_drafts=True)
            reporter.say(
                "This preview has drafts, so it stays out of public; run betverdict build to publish"
            )
        build_site(project, options, reporter)
    except Exception as error:  # the preview must outlive any build
        preview.fault = in_words(error) if isinstance(error, InputError | OSError) else repr(error)
        for line in preview.fault.splitlines():
            reporter.say(f"error: {line}")
    else:
        preview.built(project.output_folder(options.out))
