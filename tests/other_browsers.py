"""Firefox and WebKit as a system installs them, which Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.request import Request, urlopen

from marionette_driver import Wait
from marionette_driver.marionette import Marionette

from pages import TOOLS_HAVE_STARTED


class Browser:
    def __init__(self, navigate, run, base):
        self.navigate, self.run, self.base = navigate, run, base

    def visit(self, address):
        self.navigate(self.base + address)
        self.wait(lambda: self.run(f"return {TOOLS_HAVE_STARTED}", []))

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", [selector])

    def click(self, selector):
        self.run("document.querySelector(arguments[0]).click()", [selector])

    def fill(self, selector, text):
        script = """const field = document.querySelector(arguments[0]);
            field.value = arguments[1];
            field.dispatchEvent(new Event("input", {bubbles: true}));"""
        self.run(script, [selector, text])

    def wait(self, condition):
        Wait(None, timeout=120).until(lambda _: condition())

    def shows(self, selector, text):
        self.wait(lambda: text in self.text(selector))

    def printed_by(self, button):
        """The text that the button sends to the printer, found by putting the print rules on the screen."""
        script = """window.print = () => {
                for (const sheet of document.styleSheets) {
                    for (const { media } of sheet.cssRules) {
                        if (media?.mediaText === "print") media.mediaText = "all";
                    }
                }
                document.body.dataset.printed = document.body.innerText;
            };
            document.querySelector(arguments[0]).click();
            return document.body.dataset.printed;"""
        return " ".join(self.run(script, [button]).split())


@contextmanager
def firefox(program, base, folder):
    driver = Marionette(bin=program, headless=True, port=0, gecko_log=str(folder / "gecko.log"))
    driver.start_session()
    try:
        yield Browser(driver.navigate, lambda *given: driver.execute_script(*given, sandbox=None), base)
    finally:
        driver.quit(clean=True, in_app=False)
        driver.cleanup()


@contextmanager
def webkit(program, base, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, **body):
        request = Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode())
        with urlopen(request, timeout=120) as response:
            return json.load(response)["value"]

    def session(_):
        with suppress(OSError):
            return post("session", capabilities={})["sessionId"]

    command = ["xvfb-run", "--auto-servernum", program, f"--port={port}"]
    with (
        (folder / "webkit.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True) as driver,
    ):
        try:
            at = f"session/{Wait(None, timeout=60).until(session)}"
            yield Browser(
                lambda url: post(f"{at}/url", url=url),
                lambda script, given: post(f"{at}/execute/sync", script=script, args=given),
                base,
            )
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
