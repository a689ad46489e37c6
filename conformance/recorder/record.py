"""Load cases in a browser and note what each document reports."""

import http.client
import json
import time

from . import messy
from .browsers import BROWSERS, Browser, DriverError
from .casefile import Json, body_of
from .server import CaseServer

# The text is shortened (padding dropped, white space collapsed, 90 code units
# kept from each end) and escaped, so lone surrogates survive the wire protocol.
# It avoids trim(), which would also remove a leading U+FEFF.
READ_STATE = r"""
const root = document.documentElement;
let text = root ? root.textContent : "";
text = text.split("This line is plain padding and says nothing.").join("")
           .replace(/x{8,}/g, "").replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
if (text.length > 185) text = text.slice(0, 90) + "[...]" + text.slice(-90);
return JSON.stringify({
  url: document.URL, ready: document.readyState, origin: performance.timeOrigin,
  language: navigator.language,
  characterSet: document.characterSet, contentType: document.contentType,
  xmlError: document.getElementsByTagName("parsererror").length > 0, text,
}).replace(/[^ -~]/g, c => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));
"""


def final_state(browser: Browser, url: str) -> Json:
    """Poll until the document at `url` has loaded and stopped changing."""
    deadline = time.monotonic() + 5
    previous = None
    while time.monotonic() < deadline:
        try:
            state = json.loads(browser.execute(READ_STATE) or "null")
        except DriverError:  # The document was replaced while the script ran.
            state = None
        loaded = state and state["url"] == url and state["ready"] == "complete"
        if loaded and (state == previous or not browser.settle_s):
            return dict(state)
        previous = state
        time.sleep(browser.settle_s or 0.05)
    raise DriverError("no document")


def observe(browser: Browser, server: CaseServer, case: Json) -> Json:
    if case["scheme"] == "file":
        path = browser.home / f"{case['id']}.{case['extension']}"
        path.write_bytes(body_of(case))
        url = path.as_uri()
    else:
        url = f"http://{case['host']}/case/{case['id']}"
    server.requests[case["id"]] = 0
    if "parent" in case:
        parent_url = f"http://{case['parent']['host']}/parent/{case['id']}"
        browser.navigate(parent_url)
        final_state(browser, parent_url)
        browser.enter_first_frame()
    else:
        browser.navigate(url)
    state = final_state(browser, url)
    result = {key: state[key] for key in ("characterSet", "contentType")}
    if case["group"] != messy.GROUP:  # Those pages all end in the same sentence.
        result["text"] = state["text"]
    if state["xmlError"]:
        result["xmlError"] = True
    if server.requests[case["id"]] > 1:
        result["requests"] = server.requests[case["id"]]
    if "locale" in case:
        result["language"] = state["language"]
    return result


def one_pass(name: str, cases: list[Json]) -> dict[str, Json]:
    """Load each case once, and return the results by id."""
    results = {}
    server = CaseServer(cases)
    browser: Browser | None = None
    try:
        for case in sorted(cases, key=lambda c: c.get("locale", "en-US")):
            locale = case.get("locale", "en-US")
            if browser and browser.locale != locale:
                browser.close()
                browser = None
            browser = browser or BROWSERS[name](server.port, locale)
            try:
                result = observe(browser, server, case)
            except (DriverError, OSError, http.client.HTTPException) as error:
                result = {"characterSet": None, "contentType": None, "error": str(error)}
                browser.close()  # A download or a hang must not spoil the next case.
                browser = None
            results[case["id"]] = result
    finally:
        if browser:
            browser.close()
        server.shutdown()
    return results


def usual_result(results: list[Json]) -> Json:
    """The most frequent result, with any that differ from it in `others`."""
    distinct = [r for i, r in enumerate(results) if r not in results[:i]]
    distinct.sort(key=results.count, reverse=True)
    usual, *others = (r | {"passes": results.count(r)} for r in distinct)
    return usual | {"unstable": True, "others": others} if others else usual


def record(name: str, cases: list[Json], passes: int) -> None:
    """Replace the browser's result in each case. Passes alternate, to expose order effects."""
    runs = [one_pass(name, cases[::-1] if n % 2 else cases) for n in range(passes)]
    for case in cases:
        case[name] = usual_result([run[case["id"]] for run in runs])
