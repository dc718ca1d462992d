"""What `serve` does: builds, serves, and builds again whenever a source changes."""

from pathlib import Path
from threading import Thread

from watchfiles import watch

from betverdict.errors import InputError
from betverdict.pipeline import Options, Reporter, build
from betverdict.project import SOURCE_FOLDERS, Project
from betverdict.site.preview import Preview
from betverdict.site.sources import is_scratch


def serve(project: Project, options: Options, port: int, reporter: Reporter) -> None:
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


def _rebuild(project: Project, options: Options, preview: Preview, reporter: Reporter) -> None:
    try:
        build(project, options, reporter)
    except Exception as error:  # the preview must outlive any build
        preview.fault = str(error) if isinstance(error, InputError | OSError) else repr(error)
        for line in preview.fault.splitlines():
            reporter.say(f"error: {line}")
    else:
        preview.built()
