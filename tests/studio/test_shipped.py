import pytest

from tests.support.chat import encoded


@pytest.mark.models
def test_the_shipped_graphs_answer_with_no_key_and_no_env_file(shipped, samples):
    image = f"data:image/jpeg;base64,{encoded(samples['cat'].read_bytes())}"
    question = "What colour is the dog?"
    report = shipped.runs.wait(None, "dehall", input={"image": image, "question": question})
    assert report["answer"].startswith("There is no dog") and "cat" in report["revised_question"]

    image = f"data:image/jpeg;base64,{encoded(samples['cat'].read_bytes())}"
    thread = shipped.threads.create()["thread_id"]
    opening = [{"type": "text", "text": "Is there a cat?"}, {"type": "image_url", "image_url": image}]
    for content, expected in [(opening, "Yes"), ("What colour is it?", "The cat is")]:
        chat = shipped.runs.wait(thread, "agent", input={"messages": [{"role": "user", "content": content}]})
        assert expected in chat["messages"][-1]["content"]
    assert "cat" in chat["reports"][0]["revised_question"]
