"""The web page, the JSON API and the OpenAI-compatible API behind `dehall serve`."""

from dehall.server.app import create_app

__all__ = ["create_app"]
