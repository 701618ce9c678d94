import pytest

from dehall.settings import Settings
from dehall.state import Source
from dehall.testing import FakeJudge, FakeSearch
from dehall.tools import named
from tests.support.scenes import PHOTO, ScriptedVlm, guided

FOOD = Source(title="Otter", text="Its fur is dense. It feeds mostly on crayfish, which it finds by touch.")
FUR = Source(title="Otter", text="It was hunted for its fur until 1911.")


@pytest.mark.models
@pytest.mark.parametrize(
    ("sources", "opening"), [([FUR, FOOD], "Crayfish. “Otter”"), ([FUR], "I cannot tell")]
)
def test_the_real_models_find_an_answer_only_where_there_is_one(sources, opening):
    """Left to itself the extractor answers 'fur'. The passage's low relevance has to outweigh that."""
    tools = {
        "search": FakeSearch(sources),
        "judge": FakeJudge(),
        "extractor": named.extractor(Settings.load()),
    }
    checker = guided(vlm=ScriptedVlm(""), **tools)
    assert checker.ask(PHOTO, "What does an otter eat?").answer.startswith(opening)
