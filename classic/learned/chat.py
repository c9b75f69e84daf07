"""Questions to a language model behind an OpenAI-compatible endpoint that the user names."""

from __future__ import annotations

import base64
import json
import math
import os
import re
from typing import Any
from urllib.parse import urlsplit

from classic.core.errors import SettingsError, UnavailableError, require

ENDPOINT, KEY, TIMEOUT = "OPENAI_BASE_URL", "OPENAI_API_KEY", "CLASSIC_LLM_TIMEOUT"
DEFAULT_TIMEOUT = 60  # seconds for each try
RETRIES = 2  # after the first try
QUOTED = 160  # characters of a reply to show in a message


class Chat:
    def __init__(self, model: str | None) -> None:
        if not model:
            raise SettingsError("llm needs the name of a model: llm:MODEL")
        self.name, self._model = f"llm:{model}", model
        self._openai = require("openai", self.name, "llm")
        # The library would default to its maker's service; a screen goes only where the user says.
        endpoint = os.environ.get(ENDPOINT, "").strip()
        if not re.match(r"https?://[^/\s]", endpoint):
            raise SettingsError(f"{self.name} needs an endpoint: set {ENDPOINT}, as in http://localhost:8080/v1")
        self._key, self._timeout = os.environ.get(KEY, "").strip(), _timeout()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SettingsError(f"{self.name}: {KEY} holds a character that no key has")
        try:
            self._host = urlsplit(endpoint).netloc.rpartition("@")[2]
            self._client = self._openai.OpenAI(
                base_url=endpoint, api_key=self._key or "none", timeout=self._timeout, max_retries=RETRIES
            )
        except Exception as error:  # each URL parser on the way has a type of its own
            raise SettingsError(f"{self.name}: {ENDPOINT} is not a valid address") from error

    def ask(self, prompt: str, png: bytes | None = None) -> str:
        content: Any = prompt
        if png is not None:
            picture = {"url": f"data:image/png;base64,{base64.b64encode(png).decode()}"}
            content = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": picture}]
        # No cause is chained to these errors: an endpoint's own message may repeat the key.
        try:
            completions = self._client.chat.completions.with_raw_response
            body = completions.create(model=self._model, messages=[{"role": "user", "content": content}]).text
        except self._openai.APITimeoutError:
            raise self._fault(f"gave no answer in {self._timeout:g} s ({TIMEOUT} sets this limit)") from None
        except self._openai.APIConnectionError:
            raise self._fault("cannot be reached") from None
        except self._openai.RateLimitError:
            raise self._fault(f"is still rate-limited after {RETRIES + 1} tries") from None
        except self._openai.AuthenticationError:
            raise self._fault(f"refused the key in {KEY}" if self._key else f"needs a key: set {KEY}") from None
        except self._openai.APIStatusError as error:
            raise self._fault(f"failed with status {error.status_code}: {self._quote(error.response.text)}") from None
        try:
            reply = json.loads(body)["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError, RecursionError):
            reply = None
        if not isinstance(reply, str):
            raise self.nonsense("a chat completion", body)
        return re.sub(r"(?s)^\s*<think>.*?</think>", "", reply).strip()

    def nonsense(self, expected: str, reply: str) -> UnavailableError:
        return self._fault(f"did not answer with {expected}: {self._quote(reply)}")

    def _fault(self, what: str) -> UnavailableError:
        return UnavailableError(f"{self.name} at {self._host} {what}")

    def _quote(self, reply: str) -> str:
        return json.dumps((reply.replace(self._key, "***") if self._key else reply)[:QUOTED])


def _timeout() -> float:
    given = os.environ.get(TIMEOUT) or DEFAULT_TIMEOUT
    try:
        seconds = float(given)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise SettingsError(f'{TIMEOUT} must be a number of seconds, not "{given}"')
    return seconds
