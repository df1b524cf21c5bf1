"""Drives the machine's own Chromium, which is never downloaded."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Names that end in .test lead to a second address of this machine. A page from one has no more trust than any site's.
SECOND_ADDRESS = "127.0.0.2"
TEST_NAMES = [f"--host-resolver-rules=MAP *.test {SECOND_ADDRESS}", "--no-proxy-server"]
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
MOST_CLICKS = 3000
# A test that follows hints needs the same ones each time, whether or not a bot has finished training.
GUIDED_HINTS = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    const request = JSON.parse(text);
    send.call(this, request.do === "hint" ? JSON.stringify({...request, bot: "guided"}) : text);
  };
}"""


def find_chromium():
    return os.environ.get("RULEWRIGHT_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[*QUIET, "--disable-gpu", *TEST_NAMES]
    )


def new_page(browser, size=DESKTOP):
    """Each page has a profile of its own."""
    context = browser.new_context(viewport=size, reduced_motion="reduce", has_touch=size is PHONE)
    context.set_default_timeout(60_000)
    context.add_init_script(GUIDED_HINTS)
    return context.new_page()


def wait_for(page, condition, argument=None):
    """Gives what the function gives, once that is anything. It is checked whenever the page changes."""
    script = f"""argument => new Promise((resolve, reject) => {{
      const check = () => {{
        const found = ({condition})(argument);
        if (found) observer.disconnect(), resolve(found);
      }};
      const observer = new MutationObserver(check);
      observer.observe(document.body, {{childList: true, subtree: true}});
      setTimeout(() => reject(new Error("Still waiting at: " + document.body.innerText.slice(-300))), 60000);
      check();
    }})"""
    return page.evaluate(script, argument)


def next_stamp(page, after=None):
    """Waits for another decision, or gives "over"."""
    return wait_for(
        page,
        """after => document.querySelector(".result") ? "over"
          : [document.querySelector(".prompt")?.dataset.stamp].find(stamp => stamp !== after)""",
        after,
    )


# Where the hinted thing is, if a pointer could reach it there, and whether clicking it sends the answer.
HINTED = """stamp => {
  if (document.querySelector(".prompt").dataset.stamp !== stamp) return "answered";
  const element = document.querySelector(".hinted");
  if (!element || element.clicked) return null;
  element.clicked = true;
  element.scrollIntoView({block: "nearest"});
  const box = element.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
  return element.contains(document.elementFromPoint(x, y)) ? [x, y] : "covered: " + element.outerHTML;
}"""


def follow_hint(page, stamp):
    """Asks for a hint, and clicks with the mouse on what it marks until the decision is made."""
    page.keyboard.press("h")
    for _ in range(100):
        if (found := wait_for(page, HINTED, stamp)) == "answered":
            return
        assert isinstance(found, list), found
        page.mouse.click(*found)
    raise AssertionError("The hint never led to an answer.")


def play(page, decisions=MOST_CLICKS):
    """Gives the number of decisions that it made."""
    stamp = None
    for made in range(decisions):
        if (stamp := next_stamp(page, stamp)) == "over":
            return made
        follow_hint(page, stamp)
    next_stamp(page, stamp)
    return decisions
