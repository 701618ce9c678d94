import json

import pytest
import torch
from transformers import BertConfig, BertForSequenceClassification

from dehall.errors import SetupError
from dehall.evidence.claims import check_claims
from dehall.settings import NLI
from dehall.state import Claim, Source, Usage
from dehall.tools.nli import NliJudge, Scores, shared_judge
from dehall.tools.search import PassageSearch
from dehall.tools.search.topic import on_topic

FOR, AGAINST, SILENT, LEANING = Scores(0.95, 0.01), Scores(0.01, 0.8), Scores(0.1, 0.1), Scores(0.7, 0.1)


@pytest.mark.parametrize(
    ("claim", "title", "text", "expected"),
    [
        ("Ripe bananas are blue.", "Banana - Wikipedia", "They turn yellow.", True),
        ("Marnie was made in 1970.", "Marnie (film)", "It came out in 1964.", True),
        ("Most owls hunt by day.", "Ten facts on birds", "An owl is nocturnal.", True),
        ("A stop sign isn't red.", "", "Stop signs are red.", True),
        ("Apples are red.", "Stop sign", "A stop sign is red.", False),
        ("Red pandas can climb.", "", "Giant pandas rarely climb.", False),
        ("Anne Rice lived in Ohio.", "Anne Frank", "She lived in Amsterdam.", False),
        (" ", "", "Anything.", False),
    ],
)
def test_topic(claim, title, text, expected):
    assert on_topic(claim, Source(title=title, text=text)) is expected


@pytest.mark.parametrize(
    ("passages", "verdict", "confidence", "read"),
    [
        ([("Owl", SILENT), ("Owl", FOR)], "supported", 0.95, "10"),
        ([("Owl", SILENT), ("Owl", AGAINST)], "contradicted", 0.8, "10"),
        ([("Owl", LEANING)], "unknown", 0.3, "0"),
        ([("Owl", FOR), ("Owl", AGAINST)], "supported", 0.95, "01"),
        ([("Owl", AGAINST), ("Owl", FOR)], "unknown", None, "01"),
        ([("Hen", AGAINST), ("Hen", FOR)], "unknown", 0.99, "0"),
        ([("Strigiformes", FOR)], "supported", 0.95, "0"),
        ([("Owl", SILENT)] * 3 + [("Owl", AGAINST)], "unknown", 0.9, "012"),
        ([], "unknown", 1, ""),
    ],
)
def test_verdict_from_planted_scores(monkeypatch, passages, verdict, confidence, read):
    judge = NliJudge("unused", "cpu")
    monkeypatch.setattr(judge, "_run", lambda pairs: [passages[int(premise[-1])][1] for premise, _ in pairs])
    sources = [Source(title=title, text=str(rank)) for rank, (title, _) in enumerate(passages)]
    [claim] = judge.judge([Claim(id="k1", text="Owls hunt.", evidence=sources)], Usage())
    assert (claim.verdict, claim.confidence) == (verdict, confidence)
    assert "".join(source.text for source in claim.evidence) == read


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Cats drink milk.", "unknown"),
        ("Cats are four-legged.", "supported"),
        ("Cats have 4 legs.", "supported"),
    ],
)
def test_a_count_is_supported_only_by_a_passage_that_speaks_of_it(monkeypatch, text, verdict):
    judge = NliJudge("unused", "cpu")
    monkeypatch.setattr(judge, "_run", lambda pairs: [FOR])
    claim = Claim(id="k1", text="Cats have four legs.", evidence=[Source(text=text)])
    assert judge.judge([claim], Usage())[0].verdict == verdict


@pytest.fixture
def small_judge(tmp_path, small_tokenizer):
    """A judge with these labels, whose model always picks the first."""

    def build(*labels):
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
        model = BertForSequenceClassification(
            BertConfig(vocab_size=1030, id2label=dict(enumerate(labels)), **sizes)
        )
        with torch.no_grad():
            model.classifier.bias[0] = 9
        model.save_pretrained(tmp_path)
        small_tokenizer.save_pretrained(tmp_path)
        return NliJudge(str(tmp_path), "cpu")

    return build


CAR = Claim(id="k1", text="a car", evidence=[Source(text="a red [SEP] car " * 400)])


@pytest.mark.parametrize(
    ("labels", "verdict"),
    [
        (("entailment", "neutral", "contradiction"), "supported"),
        (("CONTRADICTION", "ENTAILMENT", "NEUTRAL"), "contradicted"),
        (("neutral", "contradiction", "entailment"), "unknown"),
    ],
)
def test_label_order_comes_from_the_config(small_judge, labels, verdict):
    assert small_judge(*labels).judge([CAR], Usage())[0].verdict == verdict


def test_a_pair_is_run_once_and_its_special_tokens_stay_text(small_judge):
    judge, seen = small_judge("entailment", "neutral", "contradiction"), []
    judge.load()[0].bert.embeddings.word_embeddings.register_forward_pre_hook(
        lambda _, ids: seen.extend(ids[0])
    )
    assert judge.judge([CAR, CAR], Usage()) == judge.judge([CAR], Usage()) * 2
    assert [tokens.tolist().count(102) for tokens in seen] == [2]


def test_a_classifier_of_something_else_is_refused(small_judge):
    with pytest.raises(SetupError, match="needs the labels entailment and contradiction"):
        small_judge("positive", "negative").judge([CAR], Usage())


def test_one_judge_is_shared_and_loads_nothing_until_used():
    assert shared_judge("no/such-model", "cpu") is shared_judge("no/such-model", "cpu")
    assert shared_judge("no/such-model", "cpu").judge([], Usage()) == []


@pytest.mark.models
@pytest.mark.usefixtures("indexes")
def test_real_weights_judge_everyday_claims_against_own_passages(tmp_path):
    facts = {
        "Penguin": "Penguins are flightless birds that live in the Southern Hemisphere.",
        "Coffee": "It is brewed from roasted beans and contains caffeine.",
        "Motorcycle": "Most motorcycles run on petrol.",
        "Stop sign": "A stop sign is a red octagon.",
    }
    path = tmp_path / "facts.jsonl"
    path.write_text("\n".join(json.dumps({"title": title, "text": text}) for title, text in facts.items()))
    expected = {
        "Coffee contains caffeine.": "supported",
        "Penguins can fly.": "contradicted",
        "Stop signs are green.": "contradicted",
        "Apples are red.": "unknown",
        "Motorcycles have four wheels.": "unknown",
        "Ostriches are flightless birds of Africa.": "unknown",
    }
    claims = [Claim(id=text, text=text) for text in expected]
    checked = check_claims(claims, PassageSearch(path), shared_judge(NLI, "auto"), Usage(), [])
    assert {claim.text: claim.verdict for claim in checked} == expected
    assert {claim.status for claim in checked} == {"judged"}
