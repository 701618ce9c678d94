"""The largest input that DeHall takes."""

from dehall.errors import InputError, LimitError

IMAGE_BYTES = 64 * 2**20
IMAGE_PIXELS = 210_000_000
QUESTION_CHARACTERS = 4_000
TEXT_CHARACTERS = 200_000
SCENE_ELEMENTS = 20_000
PHOTOS_PER_QUESTION = 16
EXCHANGES_REMEMBERED = 8
REQUESTS_WAITING = 64
REQUEST_ITEMS = 50_000
CHAT_PARTS = 2_000
CHAT_CHARACTERS = 2_000_000


def checked_text(text: object, name: str, limit: int) -> str:
    """Return the user's question or text unchanged, or say why it cannot be used."""
    if not isinstance(text, str):
        raise InputError(f"The {name} must be text, not {type(text).__name__}.")
    if len(text) > limit:
        raise LimitError(f"The {name} has {len(text):,} characters; the limit is {limit:,}.")
    if not text.strip():
        raise InputError(f"The {name} is empty.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"The {name} is not valid Unicode at character {error.start + 1}.") from error
    return text
