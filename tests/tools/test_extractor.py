import pytest

from dehall.settings import Settings
from dehall.state import Source
from dehall.tools import named

SOURCES = [
    Source(title="Otter", text="Its fur is dense. It feeds mostly on crayfish, which it finds by touch."),
    Source(title="Otter", text="It was hunted for its fur until 1911."),
]


@pytest.mark.models
def test_the_real_models_find_an_answer_only_where_there_is_one():
    extractor, question = named.extractor(Settings.load()), "What does an otter eat?"
    (found, missing), (near, far) = extractor.extract(question, SOURCES), extractor.rank(question, SOURCES)
    assert SOURCES[0].text[slice(*found.span)] == "crayfish"
    assert found.score > 0.5 > missing.score
    assert near > 0.5 > far
