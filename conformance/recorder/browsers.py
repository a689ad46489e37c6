"""Start and drive Chromium, Firefox and WebKitGTK."""

import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from glob import glob
from pathlib import Path
from typing import Any

from .casefile import Json
from .server import LOOPBACK

LOAD_TIMEOUT_MS = 12_000
COMMAND_TIMEOUT_S = 25.0
START_TIMEOUT_S = 90.0
POSIX_LOCALES = {"en-US": "en_US", "ru": "ru_RU", "ja": "ja_JP"}


class DriverError(Exception):
    """The browser answered a command with an error."""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def connect_when_ready(port: int) -> socket.socket:
    deadline = time.monotonic() + START_TIMEOUT_S
    while True:
        try:
            return socket.create_connection((LOOPBACK, port), START_TIMEOUT_S)
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


class Browser(ABC):
    """One browser with a fresh profile. Owns every process that it starts."""

    settle_s = 0.0  # If set, the state must stay the same for this long.

    def __init__(self, proxy_port: int, locale: str) -> None:
        self.proxy_port = proxy_port
        self.locale = locale
        self.processes: list[subprocess.Popen[bytes]] = []
        self.temp = tempfile.TemporaryDirectory(prefix="recorder-", ignore_cleanup_errors=True)
        self.home = Path(self.temp.name)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # Or a bus daemon outlives the run.
            "LANG": "C.UTF-8",
            "LANGUAGE": POSIX_LOCALES[locale],
        }
        try:
            self.start()
        except BaseException:
            self.close()
            raise

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def navigate(self, url: str) -> None: ...

    @abstractmethod
    def enter_first_frame(self) -> None: ...

    @abstractmethod
    def execute(self, script: str) -> Any: ...

    def spawn(self, *command: str, stdout: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            command, env=self.env, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self.processes.append(process)
        return process

    def close(self) -> None:
        for process in reversed(self.processes):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(3)
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self.processes.clear()
        self.temp.cleanup()


class WebDriverBrowser(Browser):
    def open_session(self, driver: str, capabilities: Json) -> None:
        self.port = free_port()
        self.spawn(driver, f"--port={self.port}")
        connect_when_ready(self.port).close()
        capabilities["timeouts"] = {"pageLoad": LOAD_TIMEOUT_MS, "script": LOAD_TIMEOUT_MS}
        request = {"capabilities": {"alwaysMatch": capabilities}}
        self.session = "/session/" + self.post("/session", request, START_TIMEOUT_S)["sessionId"]

    def post(self, path: str, payload: Json, timeout: float = COMMAND_TIMEOUT_S) -> Any:
        with contextlib.closing(http.client.HTTPConnection(LOOPBACK, self.port, timeout)) as link:
            link.request("POST", path, json.dumps(payload), {"Content-Type": "application/json"})
            response = link.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(value["error"])
        return value

    def navigate(self, url: str) -> None:
        self.post(f"{self.session}/url", {"url": url})

    def enter_first_frame(self) -> None:
        self.post(f"{self.session}/frame", {"id": 0})

    def execute(self, script: str) -> Any:
        return self.post(f"{self.session}/execute/sync", {"script": script, "args": []})


class Chromium(WebDriverBrowser):
    def start(self) -> None:
        args = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,BackForwardCache",
            "--window-size=500,300",
            f"--lang={self.locale}",
            f"--user-data-dir={self.home / 'profile'}",
            f"--proxy-server=http://{LOOPBACK}:{self.proxy_port}",
            "--proxy-bypass-list=<-loopback>",
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
        ]
        if os.geteuid() == 0:
            args.append("--no-sandbox")
        self.open_session("chromedriver", {"goog:chromeOptions": {"args": args}})


class WebKit(WebDriverBrowser):
    def start(self) -> None:
        binaries = sorted(glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser"))
        binary = os.environ.get("MINIBROWSER") or binaries[-1]
        xvfb = self.spawn("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        assert xvfb.stdout
        self.env["DISPLAY"] = ":" + xvfb.stdout.readline().decode().strip()
        self.env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        # WebKitGTK takes its language from the C library, so compile that locale.
        source = POSIX_LOCALES[self.locale]
        compiled = self.home / f"{source}.UTF-8"
        subprocess.run(["localedef", "-i", source, "-f", "UTF-8", compiled], check=True)
        self.env |= {"LOCPATH": str(self.home), "LANG": compiled.name}
        proxy = f"{LOOPBACK}:{self.proxy_port}"
        options = {"binary": binary, "args": ["--automation", f"--proxy=http://{proxy}"]}
        manual = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}
        self.open_session("WebKitWebDriver", {"webkitgtk:browserOptions": options, "proxy": manual})


FIREFOX_PREFS: Json = {
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "app.update.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.sessionhistory.max_total_viewers": 0,
    "browser.startup.page": 0,
    "browser.translations.enable": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "devtools.jsonview.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.failover_direct": False,
    "network.proxy.http": LOOPBACK,
    "network.proxy.ssl": LOOPBACK,
    "network.proxy.type": 1,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


class Firefox(Browser):
    """Driven over Marionette, the protocol that geckodriver itself speaks."""

    settle_s = 0.04  # Firefox may reload a page after it has guessed again.

    def start(self) -> None:
        port = free_port()
        prefs = FIREFOX_PREFS | {
            "marionette.port": port,
            "network.proxy.http_port": self.proxy_port,
            "network.proxy.ssl_port": self.proxy_port,
            "intl.locale.requested": self.locale,
        }
        profile = self.home / "profile"
        profile.mkdir()
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in prefs.items())
        (profile / "user.js").write_text("".join(lines))
        self.env["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # Lets the server pref take effect.
        binary = os.environ.get("FIREFOX", "firefox-esr")
        self.spawn(binary, "--headless", "--marionette", "--no-remote", "--profile", str(profile))
        link = connect_when_ready(port)
        self.stream = link.makefile("rwb")
        self.serial = 0
        self.receive()
        self.command("NewSession", {})
        self.command("SetTimeouts", {"pageLoad": LOAD_TIMEOUT_MS, "script": LOAD_TIMEOUT_MS})
        link.settimeout(COMMAND_TIMEOUT_S)

    def receive(self) -> Any:
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise ConnectionError("Marionette closed the connection")
            length += byte
        return json.loads(self.stream.read(int(length)))

    def command(self, name: str, parameters: Json) -> Any:
        self.serial += 1
        message = json.dumps([0, self.serial, f"WebDriver:{name}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise DriverError(error["error"])
        return result

    def navigate(self, url: str) -> None:
        self.command("Navigate", {"url": url})

    def enter_first_frame(self) -> None:
        self.command("SwitchToFrame", {"id": 0})

    def execute(self, script: str) -> Any:
        return self.command("ExecuteScript", {"script": script, "args": []})["value"]


BROWSERS: dict[str, type[Chromium | Firefox | WebKit]] = {
    "chromium": Chromium,
    "firefox": Firefox,
    "webkit": WebKit,
}
